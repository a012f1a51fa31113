import { expect } from "@playwright/test";

import { GLIDER, test } from "./app";

test("paints both themes, and remembers the choice", async ({ app, page }) => {
  await expect.poll(() => app.colours()).toContain("255,255,255");
  await app.click("Dark theme");
  await expect.poll(() => app.colours()).toContain("13,17,23");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(13, 17, 23)");
});

test("works by keyboard alone", async ({ app, page }) => {
  await app.load(GLIDER);
  await app.press(".", ".", ".", ",");
  await expect(app.step).toHaveValue("2");
  await app.press("g", "8", "Enter");
  await expect(app.step).toHaveValue("8");

  await app.press("d", ...Array<string>(5).fill("ArrowUp"), "Enter", "ArrowRight", "Enter");
  await expect(app.counts).toHaveText("7 cells");
  await app.press("ControlOrMeta+z");
  await expect(app.counts).toHaveText("6 cells");
  await app.press("Space");
  await expect(app.button("Pause")).toBeVisible();
  await app.press("?");
  await expect(page.getByRole("dialog")).toContainText("Play or pause");
});

test("with reduced motion, waits to be played", async ({ app }) => {
  await expect(app.button("Play")).toBeVisible();
  await app.click("Acorn");
  await expect(app.counts).toHaveText("7 cells");
  await expect(app.button("Play")).toBeVisible();
});
