import { expect } from "@playwright/test";

import { GLIDER, GREEN, PHONE, test, type App } from "./app";
import { output, shape } from "./native";

/** A block, and far enough to its right a glider. */
const TWO = "x = 15, y = 3\n2o11bo$2o12bo$12b3o!";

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
  await expect(app.button("Place")).toBeEnabled();
  await expect(app.counts).toHaveText("4 cells");
  await page.mouse.click(...at(-7, 5));
  // The stamp stays where it was put, while the pointer crosses the picture to the button.
  await page.mouse.move(...at(7, -4), { steps: 4 });
  await app.click("Place");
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
  await expect(app.button("Place")).toBeEnabled();
  await app.click("Undo");
  await expect(app.button("Place")).toBeDisabled();
  await expect(app.title).toHaveText("Acorn");
});

test("selects, moves and deletes by keyboard", async ({ app }) => {
  await app.load("x = 5, y = 1\n5o!");
  await app.press("s", "Shift+ArrowRight", "Shift+ArrowRight", "ArrowDown", "ArrowDown");
  expect(shape(await app.save())).toBe(shape("2o2$2b3o!"));
  await app.press("Delete");
  await expect(app.counts).toHaveText("2 cells");
});

test("a held key is one step of undo", async ({ app, page }) => {
  await app.load(TWO);
  const before = await app.save();
  await app.press("ControlOrMeta+a");
  for (const key of ["ArrowRight", ">"]) {
    for (let repeat = 0; repeat < 110; repeat++) await page.keyboard.down(key);
    await page.keyboard.up(key);
  }
  await app.click("Undo");
  expect(await app.save()).toContain("Pos=110,0");
  await app.click("Undo");
  expect(await app.save()).toBe(before);
});

test("with the clipboard refused, a cut can still be pasted", async ({ app, page }) => {
  await app.load(GLIDER);
  await page.evaluate(() => {
    const refuse = () => Promise.reject(new DOMException("", "NotAllowedError"));
    Object.assign(navigator.clipboard, { write: refuse, readText: refuse });
  });
  await app.press("d", "ArrowUp", "ArrowUp", "ArrowUp", "Enter");
  for (const paste of [() => app.click("Paste"), () => app.press("ControlOrMeta+v")]) {
    await app.press("ControlOrMeta+a");
    await app.click("Cut");
    await expect(app.counts).toHaveText("0 cells");
    await paste();
    await app.click("Place");
    await expect(app.counts).toHaveText("6 cells");
  }
});

test("a copy is written during its click, as Safari demands", async ({ app, page }) => {
  await app.load(TWO);
  await page.evaluate(() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    const isInClick = () => Reflect.get<object, string>(window, "event") instanceof MouseEvent;
    navigator.clipboard.write = (items) => (isInClick() ? write(items) : Promise.reject(Error()));
  });
  await app.click("Select", "Copy");
  await expect.poll(() => app.clipboard()).toContain("rule = B3/S23");
});

test("the keys edit the pattern after a field or a text has been selected", async ({ app }) => {
  await app.load(TWO);
  await app.step.click();
  await app.press("Enter", "ControlOrMeta+c");
  await expect.poll(() => app.clipboard()).toContain("rule = B3/S23");
  await app.title.selectText();
  await app.press("ControlOrMeta+a", "Delete");
  await expect(app.counts).toHaveText("0 cells");
});

test("a rule that lacks some states says how many cells it drops", async ({ app, page }) => {
  await app.load("x = 4, y = 3, rule = WireWorld\n.BA$C2.C$.2C!");
  await app.click("Rule");
  await page.getByRole("button", { name: /^Life B3/ }).click();
  await expect(app.notice).toContainText("dropped 5 cells in states that B3/S23 lacks");
});

test("stamps a gallery pattern into what is there, or drops it", async ({ app }) => {
  await app.load("x = 2, y = 2\n2o$2o!");
  await app.click("Stamp into the pattern", "Acorn");
  await expect(app.button("Place")).toBeEnabled();
  await app.press("Escape");
  await expect(app.button("Place")).toBeDisabled();
  await app.click("Glider");
  await expect(app.button("Place")).toBeEnabled();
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
    await expect(app.button("Place")).toBeEnabled();
    const { x, y } = await app.centre();
    await page.touchscreen.tap(x + 100, y + 100);
    await app.button("Turn").tap();
    await expect(app.counts).toHaveText("5 cells");
    const place = await app.button("Place").boundingBox();
    await app.button("Place").tap();
    await expect(app.counts).toHaveText("10 cells");
    // A second tap finds the same button, which now does nothing.
    await expect(app.button("Place")).toBeDisabled();
    expect(await app.button("Place").boundingBox()).toEqual(place);
  });
});
