/** The list of the user's work, and what goes into it. */

import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { GLIDER, R_PENTOMINO, test } from "./app";
import { output } from "./native";
import { storage, type Entries } from "./storage";

const grid = (seed: number) => output(`octopus generate 10x10 --seed ${seed}`);

function sample(version: string) {
  const path = new URL(`../../tests/frozen/work-v${version}.json`, import.meta.url);
  return JSON.parse(readFileSync(path, "utf8")) as Entries;
}

test("each load is a document, to open, rename, export and delete", async ({ app, page }) => {
  await app.load(`#N First\n${GLIDER}`, "First");
  await app.drop(app.picture, R_PENTOMINO, "second.rle");
  await app.click("Acorn", "Step forward", "Work");
  await expect(app.step).toHaveValue("1");
  await app.stored();
  await expect(app.names).toHaveText(["second.rle", "First"]);
  await expect(app.row("First").locator("time")).toContainText(String(new Date().getFullYear()));
  await expect(app.row("First").locator(".thumbnail path")).toHaveAttribute("d", /^(M[^M]*){5}$/);

  // A window remembers even a pattern that needs no document, until an edit makes it one.
  await app.reload();
  await expect(app.title).toHaveText("Acorn");
  await expect(app.step).toHaveValue("1");
  await app.press("d", "Enter");
  await app.click("Work");
  await expect(app.names).toHaveText(["Untitled", "second.rle", "First"]);

  await app.row("First").getByTitle("First").click();
  await expect(app.title).toHaveText("First");
  await app.row("First").getByLabel("Rename").click();
  await page.keyboard.type("<b>Mine</b>\n");
  await expect(app.title).toHaveText("<b>Mine</b>");
  await app.reload();
  await expect(app.title).toHaveText("<b>Mine</b>");

  await app.click("Work");
  const exported = page.waitForEvent("download");
  await app.row("second.rle").getByLabel("Export").click();
  expect((await exported).suggestedFilename()).toBe("second.mc");
  const cells = (text: string | Buffer) => output("life - -o -", text).split("\n").at(-2);
  expect(cells(readFileSync(await (await exported).path()))).toBe("b2o$2o$bo!");

  page.once("dialog", (dialog) => void dialog.dismiss());
  await app.row("Untitled").getByLabel("Delete it").click();
  page.on("dialog", (dialog) => void dialog.accept());
  await app.row("<b>Mine</b>").getByLabel("Delete it").click();
  await expect(app.title).toHaveText("Kaleidoscope");
  await expect(app.names).toHaveText(["Untitled", "second.rle"]);
});

test("undo leads back to the document before, and both stay", async ({ app }) => {
  await app.load(`#N First\n${GLIDER}`, "First");
  await app.load(`#N Second\n${R_PENTOMINO}`, "Second");
  await app.click("Work", "Undo");
  await expect(app.row("First")).toHaveAttribute("aria-current", "true");
  await app.press("d", "Enter");
  await expect(app.names).toHaveText(["First (edited)", "Second"]);
});

test("undo does not bring a second census into the document of the first", async ({
  app,
  page,
}) => {
  const root = page.getByText(/^Root: /);
  const search = async () => {
    await app.click("Search soups");
    await expect(page.getByLabel("Soups searched")).toHaveAttribute("value", "1");
  };
  await app.load(`#N First\n${GLIDER}`, "First");
  await app.click("Soup");
  await page.getByLabel("Soups", { exact: true }).fill("3");
  await search();
  const first = await root.innerText();
  await app.click("Patterns", "Acorn", "Soup");
  await search();
  await expect(root).not.toHaveText(first);
  await app.click("Undo");
  await expect(app.title).toHaveText("First");
  await app.stored();
  await app.click("Work");
  await app.row("First").last().getByTitle("First").click();
  await app.click("Soup");
  await expect(root).toHaveText(first);
});

test("a typed pattern that was refused outlasts the next load", async ({ app }) => {
  const typed = "x = 3, y = 3\nbo$2b?o!";
  for (const load of [() => app.click("Acorn"), () => app.drop(app.picture, GLIDER)]) {
    await app.box.fill(typed);
    await app.click("Load");
    await expect(app.error).toBeVisible();
    await load();
    await expect(app.box).not.toHaveValue(typed);
    await app.stored();
    await app.click("Work");
    await app.row("Kaleidoscope").getByTitle("Kaleidoscope").click();
    await app.click("Patterns");
    await expect(app.box).toHaveValue(typed);
  }
});

test("the export of a puzzle's example is that example", async ({ app, page }) => {
  await app.click("Octopus");
  await page.getByLabel("My answer was").fill("12");
  const exported = page.waitForEvent("download");
  await app.row("Example").getByLabel("Export").click();
  expect(output("octopus - -p 1", readFileSync(await (await exported).path()))).toBe("1656\n");
});

test("a paste destroys neither a puzzle's input nor a draft of it", async ({ app }) => {
  await app.click("Octopus");
  await app.paste(grid(1));
  await expect(app.box).toHaveValue(grid(1));
  await app.box.fill(`${grid(1)}half typed`);
  await app.paste(grid(2));
  await expect(app.documents).toHaveCount(2);

  // An input that is mended stays one document.
  await app.paste("12\n3x");
  await expect(app.error).toBeVisible();
  await app.box.fill("12\n34");
  await app.click("Solve");
  await expect(app.documents.locator("pre")).toHaveText([/^12\s34$/, /./, /./]);

  await app.documents.nth(1).getByTitle("pasted").click();
  await expect(app.box).toHaveValue(grid(2));
  await expect(app.part(1)).toHaveText(output("octopus - -p 1", grid(2)));
  await app.documents.nth(2).getByTitle("pasted").click();
  await expect(app.box).toHaveValue(`${grid(1)}half typed`);
});

test("every record of version 1 becomes a document", async ({ app: empty }) => {
  const records = sample("1");
  const [, life] = records.find(([key]) => key.startsWith("life/")) ?? [];
  const superseded = JSON.parse(JSON.stringify(life).replaceAll("Glider", "Older")) as unknown;
  records.push(["life/old", superseded], ["life/old/head", { savedAt: 1, superseded: true }]);
  await storage(empty.page, records);

  const app = await empty.newWindow();
  await expect(app.title).toHaveText("Glider");
  await expect(app.step).toHaveValue("40");
  await expect(app.world).toHaveText("torus:30x20");
  await expect(app.box).toHaveValue("3o");
  await expect(app.page.getByLabel("Keep this world")).toBeChecked();
  await app.click("Soup");
  await expect(app.page.getByLabel("Seed")).toHaveValue("42");
  await app.click("Undo", "Undo", "Work");
  await expect(app.world).toHaveText("plane");
  await expect(app.counts).toHaveText("5 cells");
  await expect(app.names).toHaveText(["Glider", "Older"]);
  await expect(app.row("Older").locator(".thumbnail path")).toHaveAttribute("d", /^(M[^M]*){5}$/);
  await app.row("Older").getByTitle("Older").click();
  await expect(app.title).toHaveText("Older");
  await app.click("Octopus");
  await expect(app.part(1)).toHaveText(output("octopus - -p 1", "918\n273"));
  await app.click("Bingo");
  await expect(app.part(1)).toHaveText("34");
});

test("documents of version 2 still open", async ({ app: empty }) => {
  await storage(empty.page, sample("2"));
  const app = await empty.newWindow();
  const { page } = app;
  await expect(app.title).toHaveText("My glider");
  await expect(app.step).toHaveValue("40");
  await expect(app.world).toHaveText("torus:30x20");
  await expect(app.box).toHaveValue("3o");
  await app.click("Soup");
  await expect(page.getByLabel("Seed")).toHaveValue("42");
  await expect(page.getByLabel("Root")).toHaveValue("k_");
  const summary = output("life census --soups 3 --seed k_").split("\n")[0] ?? "?";
  await expect(page.getByTestId("haul")).toHaveText(summary);
  await app.click("Undo", "Undo");
  await expect(app.world).toHaveText("plane");
  await app.load("x = 1, y = 1, rule = Fuse\nA!");
  await app.click("Octopus");
  await expect(app.part(1)).toHaveText(output("octopus - -p 1", "918\n273"));
  await expect(page.getByLabel("My answer was")).toHaveValue("95");
  await expect(page.getByLabel("My output")).toHaveValue("029\n384");
  await app.click("Bingo");
  await expect(app.part(1)).toHaveText("34");
  await expect(page.getByTestId("board")).toContainText("Board 2 never wins");
});

test("the unknown cells of version 2 still open, in their place", async ({ app: empty }) => {
  await storage(empty.page, sample("2-unknown"));
  const app = await empty.newWindow();
  await app.press("u");
  await expect(app.unknown).toHaveText("12 unknown");
  await app.click("Complete");
  await expect(app.notice).toContainText("This still life of 4 cells is the smallest");
});

test("unknown cells are kept, each with their document", async ({ app }) => {
  // The marks alone make an example a document, which the next load must not take over.
  await app.click("Glider");
  await app.press("u");
  await app.click("Surround");
  await expect(app.unknown).toHaveText("17 unknown");
  await app.load(`#N Block\n2o$2o!`, "Block");
  await app.press("u");
  await expect(app.unknown).toHaveText("0 unknown");
  await app.press("Enter");
  await expect(app.unknown).toHaveText("1 unknown");
  await app.press("h");
  await app.click("Undo");
  await expect(app.title).toHaveText("Glider");

  await app.reload();
  await app.press("u");
  await expect(app.unknown).toHaveText("17 unknown");
  await app.click("Work");
  await app.row("Block").getByTitle("Block").click();
  await expect(app.title).toHaveText("Block");
  await app.press("u");
  await expect(app.unknown).toHaveText("1 unknown");
  await app.click("Unmark all");
  await expect(app.unknown).toHaveText("0 unknown");
  await app.reload();
  await app.press("u");
  await expect(app.unknown).toHaveText("0 unknown");
});

for (const [what, work, words] of [
  ["of a newer version", { version: 3 }, "newer version"],
  ["that is damaged", { version: 1, snapshot: { type: "life" } }, "could not be opened"],
] as const) {
  test(`stored work ${what} is told of, and left as it is`, async ({ app: empty }) => {
    const head = { savedAt: 1, superseded: false };
    await storage(empty.page, [
      ["life/old", work],
      ["life/old/head", head],
    ]);
    const app = await empty.newWindow();
    await expect(app.notice).toContainText(words);
    await app.load(GLIDER);
    await app.reload();
    await expect(app.title).toHaveText("pasted");
    expect(await storage(app.page)).toContainEqual(["life/old", work]);
  });
}

test("full storage shows the list, and a deletion makes room", async ({ app, page }) => {
  await app.load(`#N Old\n${GLIDER}`, "Old");
  await app.stored();
  await page.evaluate(() => {
    const { prototype } = IDBObjectStore;
    const own = Object.getOwnPropertyDescriptors(prototype);
    prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    prototype.delete = function (key) {
      Object.defineProperties(prototype, { put: own.put, delete: own.delete });
      return this.delete(key);
    };
  });
  await app.load(`#N New\n${R_PENTOMINO}`, "New");
  await expect(page.getByText("storage is full")).toBeVisible();
  await expect(app.names).toHaveText(["Old"]);
  await app.load(`#N Newer\n${GLIDER}`, "Newer");
  expect(await app.asksBeforeLeaving()).toBe(true);

  page.on("dialog", (dialog) => void dialog.accept());
  await app.row("Old").getByLabel("Delete it").click();
  await expect(app.names).toHaveText([/^New/, /^New/]);
  await expect(page.getByText("storage is full")).toBeHidden();
  await app.stored();
});

test("barred storage is told of, and the page asks before it is left", async ({ app, page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await app.reload();
  expect(await app.asksBeforeLeaving()).toBe(false);
  await app.drawGlider();
  await expect(page.getByText("does not let this page store it")).toBeVisible();
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();
  await expect(app.counts).toHaveText("5 cells");
});
