import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

import { GLIDER, PHONE, test } from "./app";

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

for (const [screen, options] of Object.entries({
  "a light desktop": { colorScheme: "light" },
  "a dark phone": { ...PHONE, colorScheme: "dark" },
} as const)) {
  test.describe(`on ${screen}`, () => {
    test.use(options);

    test("axe finds no serious fault, and nothing is wider than the screen", async ({
      app,
      page,
    }) => {
      const check = async () => {
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        const serious = violations.filter(
          ({ impact }) => impact === "serious" || impact === "critical",
        );
        expect(
          serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        ).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(
          true,
        );
      };
      await app.click("Patterns", "Acorn", "Identify");
      await expect(page.getByRole("list", { name: "Ash" })).toBeVisible();
      await app.click("Heat map");
      await expect(page.getByTestId("legend")).toBeVisible();
      for (const section of ["Search", "Check my output"]) {
        await page.getByText(section, { exact: true }).click();
      }
      await check();
      await app.click("Soup");
      await page.getByLabel("Soups", { exact: true }).fill("200");
      await app.click("Search soups");
      await expect(page.getByTestId("haul")).toContainText("200 soups");
      await check();
      await app.click("Rule");
      await page.getByText("Choose by how").click();
      await check();
      await app.click("Patterns", "Star Wars");
      for (const [key, ...buttons] of [
        ["d", "World"],
        ["s", "Share", "Make a link"],
        ["e", "Work"],
        ["u", "Surround"],
        ["h", "Patterns"],
      ]) {
        await app.press(key ?? "");
        await app.click(...buttons);
        await check();
      }
      for (const puzzle of ["Octopus", "Bingo"]) {
        await app.click(puzzle);
        await page.getByLabel("My answer was").fill("95");
        await app.click("Explain");
        await expect(page.getByLabel("Diagnosis")).toBeVisible();
        await check();
      }
    });
  });
}
