import { expect } from "@playwright/test";

import { CALM, GLIDER, test } from "./app";

test("paints both themes, and remembers the choice", async ({ app, page }) => {
  await expect.poll(() => app.colours()).toContain("255,255,255");
  await app.click("Dark theme");
  await expect.poll(() => app.colours()).toContain("13,17,23");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(13, 17, 23)");
});

test.describe("with reduced motion", () => {
  test.use(CALM);

  test("works by keyboard alone", async ({ app, page }) => {
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await app.load(GLIDER);
    await press(".", ".", ".", ",");
    await expect(app.step).toHaveValue("2");
    await press("g", "8", "Enter");
    await expect(app.step).toHaveValue("8");

    await app.picture.focus();
    await press("d", ...Array<string>(5).fill("ArrowUp"), "Enter", "ArrowRight", "Enter");
    await expect(app.counts).toHaveText("7 cells");
    await press("ControlOrMeta+z");
    await expect(app.counts).toHaveText("6 cells");
    await press("Space");
    await expect(app.button("Pause")).toBeVisible();
    await press("?");
    await expect(page.getByRole("dialog")).toContainText("Play or pause");
  });

  test("waits to be played", async ({ app }) => {
    await expect(app.button("Play")).toBeVisible();
    await app.click("Acorn");
    await expect(app.counts).toHaveText("7 cells");
    await expect(app.button("Play")).toBeVisible();
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("draws with a finger, and no panel overflows", async ({ app, page }) => {
    await app.button("Clear").tap();
    await expect(app.counts).toHaveText("0 cells");
    await app.picture.tap();
    await expect(app.counts).toHaveText("1 cell");

    for (const panel of ["Patterns", "Soup", "Rule", "World", "Share", "Octopus", "Bingo"]) {
      await app.button(panel).tap();
      await expect(app.picture).toBeInViewport({ ratio: 1 });
      const spare = await page.locator(".panel").evaluate((it) => innerWidth - it.scrollWidth);
      expect(spare, panel).toBe(0);
    }
  });
});
