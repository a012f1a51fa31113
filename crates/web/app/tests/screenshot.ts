/** Makes the picture in the README. */

import { expect } from "@playwright/test";

import { test } from "./app";

const GENERATION = 60;

test.use({ colorScheme: "dark" });

test("docs/media/web.png", async ({ app, page }) => {
  // A step at a time, so that the cells have their trails and the chart all its points.
  for (let step = 1; step <= GENERATION; step++) {
    await page.keyboard.press(".");
    await expect(app.step).toHaveValue(String(step));
  }
  await page.screenshot({ path: "../../../docs/media/web.png" });
});
