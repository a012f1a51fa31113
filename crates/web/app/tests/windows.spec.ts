/** Several windows share one browser's storage, and none loses another's work. */

import { expect } from "@playwright/test";

import { GLIDER, R_PENTOMINO, test, type App } from "./app";
import { storage } from "./storage";

test("an edit of a document that another window has open makes a copy", async ({ app }) => {
  await app.load(`#N First\n${GLIDER}`, "First");
  await app.reload();
  const second = await app.newWindow();
  await expect(second.title).toHaveText("First");
  // To play is not to edit, and each window still comes back to its own generation.
  await second.goTo(8);
  await second.reload();
  await expect(second.step).toHaveValue("8");
  await app.click("Work");
  await expect(app.names).toHaveText(["First"]);

  for (let edits = 1; edits <= 6; edits++) {
    await second.press("d", ...Array<string>(3 + edits).fill("ArrowUp"), "Enter");
    await expect(second.counts).toHaveText(`${5 + edits} cells`);
    await second.reload();
  }
  await expect(app.names).toHaveText(["First (edited) (copy)", "First"]);
  await app.reload();
  await expect(app.title).toHaveText("First");
  await expect(app.step).toHaveValue("0");
  await expect(app.counts).toHaveText("5 cells");
});

test("a link opens at its own generation, and takes no document", async ({ app }) => {
  await app.load(`#N Mine\n${R_PENTOMINO}`, "Mine");
  await app.goTo(100);
  const link = await app.link();
  const second = await app.newWindow(link);
  await expect(second.step).toHaveValue("100");
  await second.goTo(148);
  await second.reload();
  await expect(second.step).toHaveValue("148");
  await second.click("Work");
  await expect(second.names).toHaveText(["Mine"]);

  // Typing makes it a document, which a later visit to the link must not take for the link.
  await second.click("Patterns");
  await second.box.fill("3o");
  await second.stored();
  await second.page.close();
  const third = await app.newWindow(link);
  await expect(third.title).toHaveText("Mine");
  await expect(third.step).toHaveValue("100");
});

/** Whole numbers below a limit, from a linear congruential generator. */
function randomNumbers(seed: number) {
  let state = seed;
  return (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

const SEED = Number(process.env.SEED ?? 1);
const STEPS = Number(process.env.STEPS ?? 30);

test(`every edit in any window is in some document (seed ${SEED})`, async ({ app: observer }) => {
  const random = randomNumbers(SEED);
  const windows: App[] = [];
  /** Each edit leaves a mark that no other does. */
  const marks: string[] = [];
  const newMark = () => {
    marks.push(`mark${marks.length}x`);
    return marks.at(-1) ?? "";
  };

  const paste = async (app: App) => {
    const name = newMark();
    await app.drop(app.picture, `#N ${name}\n${GLIDER}`);
    await expect(app.title).toHaveText(name);
  };
  const type = async (app: App) => {
    await app.click("Patterns");
    await app.box.fill((await app.box.inputValue()) + newMark());
  };
  /** The rule that it replaces stays in the document's undo. */
  const changeRule = async (app: App) => {
    const counts = Array.from("12345678").filter((_, bit) => ((marks.length + 1) >> bit) & 1);
    const rule = `B36/S0${counts.join("")}`;
    marks.push(`#R ${rule}\\n`);
    await app.click("Rule");
    await app.page.getByRole("textbox", { name: "Rule" }).fill(rule);
    await app.press("Enter");
    await expect(app.rule).toHaveText(rule);
  };
  const openAnother = async (app: App) => {
    // A late write from any window would change the list.
    for (const window of windows) await window.stored();
    await app.click("Work");
    const count = (await storage(app.page)).length / 2;
    await expect(app.documents).toHaveCount(count);
    if (count === 0) return;
    // The latest are the likeliest to be open in another window.
    const index = random(Math.min(count, 2));
    await app.documents.nth(index).locator(".open").click();
    await expect(app.documents.nth(index)).toHaveAttribute("aria-current", "true");
  };
  const pick = async (app: App) => {
    await app.click("Patterns", "Acorn");
    await expect(app.counts).toHaveText("7 cells");
  };
  const close = async (app: App) => {
    await app.stored();
    await app.page.close();
    windows.splice(windows.indexOf(app), 1);
  };
  const reload = (app: App) => app.reload();
  const play = (app: App) => app.click("Step forward");
  const edits = [type, changeRule];
  const others = [openAnother, openAnother, openAnother, paste, pick, play, reload, close];

  for (let step = 0; step < STEPS; step++) {
    let app = windows[random(3)];
    if (app) {
      await app.page.bringToFront();
      if (random(2)) await others[random(others.length)]?.(app);
    } else {
      app = await observer.newWindow();
      windows.push(app);
    }
    if (windows.includes(app)) await edits[random(edits.length)]?.(app);
  }
  for (const app of [...windows]) await close(app);

  const kept = JSON.stringify(await storage(observer.page));
  expect(marks.length).toBeGreaterThan(STEPS / 2);
  expect(marks.filter((mark) => !kept.includes(mark))).toEqual([]);
});
