import { expect } from "@playwright/test";

import { GLIDER, test } from "./app";
import { output } from "./native";

test("Space plays after a click, and after a paste into the box", async ({ app, page }) => {
  await app.click("Step forward");
  await page.keyboard.press("Space");
  await expect(app.button("Pause")).toBeVisible();

  const box = page.getByLabel("Pattern", { exact: true });
  await box.focus();
  await app.paste("x = 3, y = 3\nb?!");
  await expect(app.error).toBeVisible();
  await expect(box).toBeFocused();
  await app.load(GLIDER);
  await page.keyboard.press("Space");
  await expect(app.button("Pause")).toBeVisible();
});

test("Esc leaves a field, and only then cancels a run", async ({ app, page }) => {
  await app.load(output("life generate 512x512 --seed 1").replace("B3/S23", "B34/S34"));
  await app.click("Soup");
  await app.askFor("1e15");
  await expect(app.button("Cancel")).toBeVisible();
  await page.getByLabel("Seed").press("Escape");
  await expect(page.getByLabel("Seed")).not.toBeFocused();
  await app.click("Zoom in");
  await expect(app.button("Fit and follow")).toHaveAttribute("aria-pressed", "false");
  await expect(app.button("Cancel")).toBeVisible();
  await app.press("Escape");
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
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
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

test("Esc in a field does not pause, and gives up what was typed", async ({ app }) => {
  await app.click("Play");
  await app.step.fill("7");
  await app.press("Escape");
  await expect(app.step).not.toBeFocused();
  await expect.poll(() => app.generation()).toBeGreaterThan(10);
  await expect(app.button("Pause")).toBeVisible();
});

test("the browser keeps its own shortcuts", async ({ app }) => {
  const isTaken = (init: { key: string; altKey?: true; ctrlKey?: true; metaKey?: true }) =>
    app.picture.evaluate(
      (picture, init) =>
        !picture.dispatchEvent(
          new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true }),
        ),
      init,
    );
  expect(await isTaken({ key: "d" })).toBe(true);
  for (const key of ["d", "e", "f", "Home", "ArrowLeft", " ", "Enter"]) {
    expect(await isTaken({ key, altKey: true }), `Alt+${key}`).toBe(false);
    expect(await isTaken({ key, ctrlKey: true }), `Ctrl+${key}`).toBe(false);
  }
  expect(await isTaken({ key: "y", metaKey: true })).toBe(false);
  expect(await isTaken({ key: "]", altKey: true, ctrlKey: true })).toBe(true);
});

test("a refused clipboard is told of, and the link is selected", async ({ app, page }) => {
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await app.click("Share", "Make a link", "Copy the link");
  await expect(app.error).toContainText("did not let the page copy");
  await expect(page.getByLabel("Link", { exact: true })).toBeFocused();
});

test("a typed rule or generation is taken on Tab, and kept if refused", async ({ app, page }) => {
  await app.load(GLIDER);
  await app.step.fill("5206");
  await app.press("Tab");
  await expect(app.step).toHaveValue("5,206");
  await app.step.focus();
  await app.press("End", "0", "Enter");
  await expect(app.step).toHaveValue("52,060");
  await app.askFor("12x");
  await expect(app.error).toContainText("not a whole number");
  await expect(app.step).toBeFocused();
  await app.press("End", "Backspace");
  await expect(app.error).toBeHidden();
  await app.press("Enter");
  await expect(app.counts).toHaveText("5 cells");
  await expect(app.step).toHaveValue("12");

  await app.click("Rule");
  const field = page.getByRole("textbox", { name: "Rule" });
  await field.fill("B36/S2!");
  await app.press("Tab");
  await expect(app.error).toContainText("B36/S2!");
  await expect(field).toHaveValue("B36/S2!");
  await field.fill("b36s23");
  await app.press("Tab");
  await expect(app.rule).toHaveText("B36/S23");
  await page.getByRole("group", { name: "Survives" }).getByText("8").click();
  await expect(field).toHaveValue("B36/S238");
});

test("an error goes when it ceases to apply", async ({ app, page }) => {
  await app.load(GLIDER);
  await app.press(...Array<string>(6).fill("-"), "d");
  await expect(app.scale).toBeVisible();
  await app.press("Enter");
  await expect(app.error).toContainText("zoom in to draw");
  await app.press("f");
  await expect(app.error).toBeHidden();

  await app.click("World");
  await page.getByLabel("Disc").check();
  for (const mend of [() => page.getByLabel("Size").fill("9"), () => app.click("Soup")]) {
    await page.getByLabel("Size").fill("0");
    await app.click("Move pattern in");
    await expect(app.error).toContainText("the size must be");
    await mend();
    await expect(app.error).toBeHidden();
  }
});

test("the gallery stays where it is, whatever is written above it", async ({ app }) => {
  const place = await app.button("Glider").boundingBox();
  await app.load(
    `#N Long\n#O ${"Someone ".repeat(20)}\n${"#C A line.\n".repeat(9)}${GLIDER}`,
    "Long",
  );
  expect(await app.button("Glider").boundingBox()).toEqual(place);
  await expect(app.page.getByLabel("Fate")).not.toBeEmpty();
  expect(await app.button("Glider").boundingBox()).toEqual(place);
});
