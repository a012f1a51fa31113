/** Work is kept: across reloads, windows, crashes and undo. */

import { readFileSync } from "node:fs";

import { expect, type Page } from "@playwright/test";

import { App, GLIDER, R_PENTOMINO, test } from "./app";
import { output } from "./native";

type Entries = [key: string, value: unknown][];

/** Writes entries straight into the page's database, and returns all its keys. */
function putIntoStorage(page: Page, entries: Entries) {
  return page.evaluate(async (entries) => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("life"));
    const transaction = database.transaction("work", "readwrite");
    for (const [key, value] of entries) transaction.objectStore("work").put(value, key);
    const keys = transaction.objectStore("work").getAllKeys();
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    return keys.result;
  }, entries);
}

/** A module that fails traps. This makes the engine's next frame throw likewise. */
async function breakEngine(page: Page) {
  await page.workers()[0]?.evaluate(() => {
    OffscreenCanvasRenderingContext2D.prototype.putImageData = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
}

test("a reload brings back all three tabs as they were", async ({ app, page }) => {
  await app.drawGlider();
  await app.click("Rule", "HighLife B36/S23", "World");
  await page.getByLabel("Torus").check();
  await page.getByLabel("Width").fill("77");
  await app.click("Move pattern in");
  await app.goTo(40);
  const saved = await app.save();
  const octopus = output("octopus generate 10x10 --seed 1");
  await app.click("Octopus");
  await app.paste(octopus);
  await expect(app.box).toHaveValue(octopus);
  const bingo = output("bingo generate --boards 5 --seed 1");
  await app.click("Bingo");
  await app.paste(bingo);
  await expect(app.box).toHaveValue(bingo);
  await app.box.fill(`${bingo}half typed`);

  await app.reload();
  await expect(app.box).toHaveValue(`${bingo}half typed`);
  await app.box.fill(bingo);
  await expect(app.part(2)).toHaveText(output("bingo - -p 2", bingo));
  await app.click("Octopus");
  await expect(app.box).toHaveValue(octopus);
  await expect(app.part(1)).toHaveText(output("octopus - -p 1", octopus));
  await app.click("Life");
  await expect(app.step).toHaveValue("40");
  await expect(app.world).toHaveText("torus:77x100");
  expect(await app.save()).toBe(saved);
  await app.click("Undo", "Undo", "Undo");
  await expect(app.rule).toHaveText("B3/S23");
  await expect(app.counts).toHaveText("5 cells");
});

test("two windows keep their own work, and a closed one's comes back", async ({ app, context }) => {
  const newWindow = async () => {
    const other = new App(await context.newPage());
    await other.visit();
    return other;
  };
  await app.load(`#N First\n${GLIDER}`, "First");
  await app.stored();
  const second = await newWindow();
  await expect(second.title).toHaveText("First");
  // More loads than there are spare records, so that old ones are deleted.
  for (const name of ["A", "B", "C", "D", "E", "Second"]) {
    await second.load(`#N ${name}\n${R_PENTOMINO}`, name);
    await second.reload();
    await expect(second.title).toHaveText(name);
  }
  await app.reload();
  await expect(app.title).toHaveText("First");
  expect(await putIntoStorage(app.page, [])).toHaveLength(2 * (2 + 4));

  await second.page.close();
  await app.load(`#N Third\n${GLIDER}`, "Third");
  await app.stored();
  const third = await newWindow();
  await expect(third.title).toHaveText("Second");

  // Each new window takes a closed one's work that no other shows.
  await app.page.close();
  await expect((await newWindow()).title).toHaveText("Third");
});

test("work that version 1 stored still opens", async ({ app, page }) => {
  const sample = readFileSync(new URL("../../tests/frozen/work-v1.json", import.meta.url), "utf8");
  await putIntoStorage(page, JSON.parse(sample) as Entries);
  await app.reload();
  await expect(app.title).toHaveText("Glider");
  await expect(app.step).toHaveValue("40");
  await expect(app.world).toHaveText("torus:30x20");
  await expect(app.box).toHaveValue("3o");
  await expect(page.getByLabel("Keep this world")).toBeChecked();
  await app.click("Soup");
  await expect(page.getByLabel("Seed")).toHaveValue("42");
  await app.click("Undo", "Undo");
  await expect(app.world).toHaveText("plane");
  await expect(app.counts).toHaveText("5 cells");
  await app.click("Octopus");
  await expect(app.part(1)).toHaveText(output("octopus - -p 1", "918\n273"));
  await app.click("Bingo");
  await expect(app.part(1)).toHaveText("34");
});

for (const [what, work, words] of [
  ["of a newer version", { version: 2 }, "newer version"],
  [
    "that is damaged",
    { version: 1, snapshot: { type: "life" }, draft: null },
    "could not be opened",
  ],
] as const) {
  test(`stored work ${what} is told of, and left as it is`, async ({ app, page }) => {
    const head = { savedAt: 1, superseded: false };
    await putIntoStorage(page, [
      ["life/old", work],
      ["life/old/head", head],
    ]);
    await app.reload();
    await expect(page.locator(".notice")).toContainText(words);
    await app.load(GLIDER);
    await app.reload();
    await expect(app.title).toHaveText("pasted");
    expect(await putIntoStorage(page, [])).toContain("life/old");
  });
}

for (const [method, name, words] of [
  ["put", "QuotaExceededError", "storage is full"],
  ["open", "SecurityError", "does not let this page store it"],
] as const) {
  test(`a ${name} is told of, and the page asks before it is left`, async ({ app, page }) => {
    await page.addInitScript(
      ([method, name]) => {
        const owner = method === "put" ? IDBObjectStore : IDBFactory;
        Reflect.set(owner.prototype, method, () => {
          throw new DOMException("", name);
        });
      },
      [method, name] as const,
    );
    await app.reload();
    expect(await app.asksBeforeLeaving()).toBe(false);
    await app.drawGlider();
    await expect(page.getByRole("status").getByText(words)).toBeVisible();
    const asked = page.waitForEvent("dialog");
    await page.close({ runBeforeUnload: true });
    expect((await asked).type()).toBe("beforeunload");
    await (await asked).dismiss();
    await expect(app.counts).toHaveText("5 cells");
  });
}

test("a field that holds no number gets a message, and changes nothing", async ({ app, page }) => {
  await app.load(GLIDER);
  for (const seed of ["", "-1", "1.5", "1e99"]) {
    await app.click("Soup");
    await page.getByLabel("Seed").fill(seed);
    await app.click("World", "Fill with a soup");
    await expect(app.error).toContainText("the soup's seed must be a whole number");
  }
  await page.getByLabel("Drawn").check();
  await page.getByLabel("Tile side").fill("999");
  await app.click("Move pattern in");
  await expect(app.error).toContainText("from 1 to 200");
  await expect(app.counts).toHaveText("5 cells");
});

test("after a crash the work comes back, with its undo", async ({ app, page }) => {
  await app.load(`#N Glider\n${GLIDER}`, "Glider");
  await app.load(R_PENTOMINO);
  await app.goTo(100);
  await app.press("d", "Enter");
  await expect(app.title).toHaveText("pasted (edited)");
  const saved = await app.save();
  await app.stored();
  await breakEngine(page);
  await app.click("Zoom in");
  await expect(app.error).toContainText("has started again with your work");
  expect(await app.save()).toBe(saved);
  await app.click("Undo", "Undo", "Undo");
  await expect(app.title).toHaveText("Glider");
});

test("the first undo after a run rewinds it, and redo returns to its end", async ({ app }) => {
  await app.drawGlider();
  const drawn = await app.save();
  await app.click("Play");
  await expect(app.step).not.toHaveValue("0");
  await app.goTo(30);
  await app.click("Undo");
  await expect(app.step).toHaveValue("0");
  expect(await app.save()).toBe(drawn);
  await app.click("Undo");
  await expect(app.counts).toHaveText("4 cells");
  await app.click("Redo", "Redo");
  await expect(app.step).toHaveValue("30");
});

test("two quick undos and a redo keep the generation", async ({ app, page }) => {
  await app.load(R_PENTOMINO);
  await app.goTo(1000);
  await app.click("Rule", "HighLife B36/S23");
  await expect(app.rule).toHaveText("B36/S23");
  await page.evaluate(() => {
    for (const key of "zzy") dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey: true }));
  });
  await expect(app.rule).toHaveText("B3/S23");
  await expect(app.step).toHaveValue("1,000");
});
