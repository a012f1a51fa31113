import { expect } from "@playwright/test";

import { GLIDER, GREEN, PHONE, test, type App } from "./app";
import { output } from "./native";

/** A block, and far enough to its right a glider. */
const TWO = "x = 15, y = 3\n2o11bo$2o12bo$12b3o!";

/** The cells alone, wherever they lie. */
const shape = (rle: string) => output("life - -o - --format cells", rle).replace(/^!.*\n/gm, "");

/** The page's pixel of a cell, counted from the middle of a pattern of three rows. */
async function pixelsOf(app: App) {
  const { x, y } = await app.centre();
  const { height } = await app.find(GREEN);
  const cell = (height + 1) / 3;
  return (right: number, down: number) => [x + right * cell, y + down * cell] as const;
}

test("selects, moves, cuts and pastes with a mouse, and undoes each", async ({ app, page }) => {
  await app.load(TWO);
  await app.click("Select");
  const drag = async (from: readonly [number, number], to: readonly [number, number]) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 12 });
    await page.mouse.up();
  };
  await expect(page.getByText("Drag to select")).toBeVisible();
  await expect.poll(async () => (await app.find(GREEN)).area).toBeGreaterThan(0);
  const at = await pixelsOf(app);
  await drag(at(5, -1), at(7, 1));
  await expect(page.getByLabel("Selection", { exact: true })).toHaveText("3×3");
  // It passes over the block, and leaves that as it was.
  await drag(at(6, 0), at(-11, 0));
  const moved = shape("bo3b2o$2bo2b2o$3o!");
  expect(shape(await app.save())).toBe(moved);

  await app.press("ControlOrMeta+x");
  await expect(app.counts).toHaveText("4 cells");
  await expect.poll(async () => shape(await app.clipboard())).toBe(shape(GLIDER));
  await app.press("ControlOrMeta+v");
  await expect(app.button("Place")).toBeVisible();
  await expect(app.counts).toHaveText("4 cells");
  await page.mouse.click(...at(-7, 5));
  await expect(app.counts).toHaveText("9 cells");
  expect(shape(await app.save())).toBe(shape("b2o$b2o4$bo$2bo$3o!"));

  await app.click("Undo", "Undo");
  expect(shape(await app.save())).toBe(moved);
  await app.click("Undo");
  expect(shape(await app.save())).toBe(shape(TWO));
});

test("turns and flips as the program does", async ({ app }) => {
  for (const [key, turn] of [
    [">", "rotate90"],
    ["<", "rotate270"],
    ["x", "flip-x"],
    ["y", "flip-y"],
  ] as const) {
    await app.press("h");
    await app.load(`#N ${turn}\n${TWO}`, turn);
    await app.press("ControlOrMeta+a", key);
    expect(shape(await app.save())).toBe(shape(output(`life - --transform ${turn} -o -`, TWO)));
  }
});

test("turns and flips as a hexagonal grid does", async ({ app, page }) => {
  // A ring of six cells has every symmetry of the grid, and the lone cell shows the turn.
  const hex = (cells: string) => `x = 0, y = 0, rule = B2/S34H\n${cells}`;
  await app.load(hex("2o$obobo$b2o!"));
  for (const [key, cells] of [
    [">", "2o$obo$b2o2$4bo!"],
    ["y", "bo2$2o$obo$b2o!"],
    ["<", "o2$2b2o$2bobo$3b2o!"],
    ["x", "bo2$2o$obo$b2o!"],
  ] as const) {
    await app.press("ControlOrMeta+a", key);
    expect(shape(await app.save()), key).toBe(shape(hex(cells)));
  }
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a copy keeps the tool, and a stamp loses no cells and no earlier edit", async ({ app }) => {
  await app.load(GLIDER);
  await app.press("ControlOrMeta+c");
  await expect.poll(async () => shape(await app.clipboard())).toBe(shape(GLIDER));
  await app.click("Acorn");
  await expect(app.title).toHaveText("Acorn");
  await app.click("Select", "Wireworld diodes");
  await expect(app.error).toContainText("whose states B3/S23 lacks");
  await app.click("Pulsar");
  await expect(app.button("Place")).toBeVisible();
  await app.click("Undo");
  await expect(app.button("Place")).toBeHidden();
  await expect(app.title).toHaveText("Acorn");
});

test("selects, moves and deletes by keyboard", async ({ app }) => {
  await app.load("x = 5, y = 1\n5o!");
  await app.press("s", "Shift+ArrowRight", "Shift+ArrowRight", "ArrowDown", "ArrowDown");
  expect(shape(await app.save())).toBe(shape("2o2$2b3o!"));
  await app.press("Delete");
  await expect(app.counts).toHaveText("2 cells");
});

test("stamps a gallery pattern into what is there, or drops it", async ({ app }) => {
  await app.load("x = 2, y = 2\n2o$2o!");
  await app.click("Stamp into the pattern", "Acorn");
  await expect(app.button("Place")).toBeVisible();
  await app.press("Escape");
  await expect(app.button("Place")).toBeHidden();
  await app.click("Glider");
  await app.press(...Array<string>(6).fill("ArrowRight"), ">", "Enter");
  await expect(app.counts).toHaveText("9 cells");
  await expect(app.title).toHaveText("pasted (edited)");
});

test("each state has a pen, with its name and colour", async ({ app, page }) => {
  await app.click("Rule");
  await page.getByRole("button", { name: /^WireWorld/ }).click();
  await app.click("Clear");
  for (const name of ["3: wire", "1: electron head"]) {
    await page.getByLabel(name).check();
    await app.picture.focus();
    await app.press("Enter", "ArrowRight");
  }
  expect(await app.save()).toContain("\nCA!");
});

test("the editor of transitions spells the rule", async ({ app, page }) => {
  await app.click("Rule");
  await page.getByText("Choose by how the neighbours lie").click();
  for (const name of ["2i", "4q"]) {
    await page.getByRole("group", { name: "Survivals" }).getByRole("button", { name }).click();
  }
  await expect(app.rule).toHaveText("B3/S2-i34q");
  const two = page.getByRole("group", { name: "Survives with" }).getByText("2");
  await expect(two).toHaveAttribute("aria-pressed", "mixed");
  await two.click();
  await expect(app.rule).toHaveText("B3/S234q");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("copies, pastes and places by touch", async ({ app, page }) => {
    await app.load(GLIDER);
    for (const name of ["Select", "Copy"]) await app.button(name).tap();
    await expect.poll(() => app.clipboard()).toContain("bo$2bo$3o!");
    await app.button("Paste").tap();
    await expect(app.button("Place")).toBeVisible();
    const { x, y } = await app.centre();
    await page.touchscreen.tap(x + 100, y + 100);
    await app.button("Turn").tap();
    await expect(app.counts).toHaveText("5 cells");
    await app.button("Place").tap();
    await expect(app.counts).toHaveText("10 cells");
  });
});
