import { expect } from "@playwright/test";

import { CALM, GLIDER, test } from "./app";
import { output } from "./native";

test.use(CALM);

test("Space plays after a click, and after a paste into the box", async ({ app, page }) => {
  await app.click("Step forward");
  await page.keyboard.press("Space");
  await expect(app.button("Pause")).toBeVisible();

  const box = page.getByLabel("Pattern", { exact: true });
  await box.focus();
  await app.paste("x = 3, y = 3\nb?!");
  await expect(app.error).toBeVisible();
  await expect(box).toBeFocused();
  await box.selectText();
  await app.load(GLIDER);
  await page.keyboard.press("Space");
  await expect(app.button("Pause")).toBeVisible();
});

test("Esc leaves a field and cancels a run", async ({ app, page }) => {
  await app.load(output("life generate 512x512 --seed 1").replace("B3/S23", "B34/S34"));
  await app.click("Soup");
  await app.askFor("1e15");
  await expect(app.button("Cancel")).toBeVisible();
  await page.getByLabel("Seed").press("Escape");
  await expect(page.getByLabel("Seed")).not.toBeFocused();
  await expect(app.button("Cancel")).toBeHidden();
  await expect(app.error).toBeHidden();
});

test("Enter in an untouched field goes nowhere", async ({ app }) => {
  await app.load(GLIDER);
  await app.askFor("2^100");
  await expect(app.step).not.toHaveValue("0");
  const before = await app.save("Macrocell");
  await app.step.press("Enter");
  expect(await app.save("Macrocell")).toBe(before);
  await expect(app.error).toBeHidden();
});

test("a link names its generation, and leaves the address on a change", async ({ app, page }) => {
  await app.load(GLIDER);
  await app.goTo(100);
  await app.click("Share", "Make a link");
  const link = await page.getByLabel("Link").inputValue();
  await app.goTo(500);
  await expect(page.getByText("This link holds generation 100.")).toBeVisible();

  await app.paste(link);
  await expect(app.step).toHaveValue("100");

  await page.goto("about:blank");
  await app.visit(link);
  await expect(app.step).toHaveValue("100");
  await expect(page).toHaveURL(link);
  await app.click("Clear");
  await expect(page).not.toHaveURL(/#/);
});

test("Enter draws under the pen, which stays on the canvas", async ({ app, page }) => {
  await app.load("x = 3, y = 3\n3o$3o$3o!");
  const { x, y } = await app.centre();
  await app.click("Draw");
  await page.mouse.click(x - 200, y - 200);
  await expect(app.counts).toHaveText("10 cells");
  await page.keyboard.press("ArrowLeft");
  // Choosing a tool puts the pen in the middle, over a live cell.
  for (const key of ["d", "Enter"]) await page.keyboard.press(key);
  await expect(app.counts).toHaveText("9 cells");

  for (const count of ["10 cells", "9 cells"]) {
    for (let step = 0; step < 40; step++) await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    await expect(app.counts).toHaveText(count);
  }
});

test("a tile takes one click from a pointer, a key or a script", async ({ app, page }) => {
  await app.click("World");
  await page.getByLabel("Drawn").check();
  const tile = app.button("Row 1, column 1");
  await tile.click();
  await expect(tile).toHaveAttribute("aria-pressed", "true");
  await tile.press("Space");
  await expect(tile).toHaveAttribute("aria-pressed", "false");
  await tile.dispatchEvent("click");
  await expect(tile).toHaveAttribute("aria-pressed", "true");
});

test("a small phone shows what is open, upright and on its side", async ({ app, page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await expect(app.button("Patterns")).toHaveCSS("border-bottom-color", "rgba(0, 0, 0, 0)");
  await app.click("World");
  await page.getByLabel("Drawn").check();
  const editor = await page.getByRole("group", { name: "Shape", exact: true }).boundingBox();
  const pinned = await page.locator(".pinned").boundingBox();
  expect(Number(editor?.y) + Number(editor?.height)).toBeLessThanOrEqual(Number(pinned?.y));
  await expect(app.button("Row 1, column 1")).toBeInViewport({ ratio: 1 });

  await page.setViewportSize({ width: 667, height: 375 });
  for (const control of [app.step, page.getByLabel("Speed")]) {
    expect((await control.boundingBox())?.width).toBeGreaterThan(80);
  }
});
