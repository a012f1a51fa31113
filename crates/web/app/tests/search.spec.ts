/** Finding objects, parents, still lifes and soups. The native program runs each result. */

import { expect } from "@playwright/test";

import { GLIDER, MOVING, PHONE, test, type App } from "./app";
import { output, shape } from "./native";

/** The SAT solver needs minutes for its parent. */
const hard = () => output("life - -g 6 -o -", output("life generate 100x100 --seed 1"));

/** A red cross on yellow, four squares wide, with a wide margin. */
const CROSS = Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">
  <path fill="gold" d="M0 0h8v8h-8z"/><path fill="red" d="M3 2h1v1h2v1h-2v2h-1v-2h-1v-1h1z"/></svg>`);

/** Waits for a soup, and returns what the native program makes of it in the generations that the page names. */
async function outcome(app: App) {
  await expect(app.notice).toContainText("This soup turns into the picture in");
  const generations = Number(/\d+/.exec(await app.notice.innerText())?.[0]);
  // The soup plays, and pauses on the picture.
  await expect(app.step).toHaveValue(String(generations));
  await expect(app.button("Play")).toBeVisible();
  await app.goTo(0);
  const soup = await app.save();
  expect(shape(soup)).not.toBe(shape(soup, generations));
  return { generations, picture: shape(soup, generations) };
}

test("finds the like of a selection, and goes from one to the next", async ({ app, page }) => {
  const matches = page.getByLabel("Matches", { exact: true });
  const ash = output("life --pattern r-pentomino -g 1103 -o -");
  await app.load(ash, "R-pentomino");
  await app.press("s");
  await app.paste(GLIDER);
  await expect(app.button("Place")).toBeEnabled();
  await app.click("Find its like");
  const count = output("life find glider - --count", ash).trim();
  await expect(matches).toHaveText(`${count} matches`);

  await app.press("n", "n");
  await expect(matches).toHaveText(`Match 2 of ${count}`);
  await app.click("Previous match", "Previous match");
  await expect(matches).toHaveText(`Match ${count} of ${count}`);
  // The match is in the middle, where the pen is: a frame around that holds just a glider.
  await app.press("s", "ArrowLeft", "ArrowUp");
  await app.press("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown");
  await expect(page.getByLabel("Selection", { exact: true })).toHaveText("3×3");
  await app.press("ControlOrMeta+c");
  await expect.poll(() => app.clipboard()).not.toBe(GLIDER);
  expect(output("life analyze -", await app.clipboard())).toContain("glider");
  await app.press("n");
  await expect(matches).toHaveText(`${count} matches`);
  await app.press(".");
  await expect(matches).toBeHidden();

  // The list would cover a map's legend.
  await app.paste(GLIDER);
  await expect(app.button("Place")).toBeEnabled();
  await app.press("n");
  await expect(matches).toBeVisible();
  await app.click("Identify", "Heat map");
  await expect(matches).toBeHidden();
});

test("finding an object's like can be stopped", async ({ app, page }) => {
  // Each of its 840 phases is tried in eight orientations, at a million places.
  const oscillator = output(
    "life - --add figure-eight@30,0 --add fumarole@0,30 --add burloaferimeter@30,30 -o -",
    output("life --pattern pulsar -o -"),
  );
  await app.click("Soup");
  await page.getByLabel("Plane").check();
  await page.getByLabel("Side").fill("4096");
  await app.click("Use this seed");
  await expect(app.title).toHaveText("Soup");
  await app.press("s");
  await app.paste(oscillator);
  await expect(app.button("Place")).toBeEnabled();
  await app.press("n");
  await expect(page.getByLabel("Finding its like")).toHaveAttribute("value", /^0\./);
  await app.click("Cancel");
  await expect(app.notice).toHaveText("The search has stopped, so no matches are marked.");
  await expect(app.button("Cancel")).toBeHidden();
});

test("counts more matches than could be listed", async ({ app, page }) => {
  await app.click("Leap 10¹²");
  await expect(app.step).toHaveValue("1,000,000,000,000");
  await app.press("s");
  await app.paste(GLIDER);
  await expect(app.button("Place")).toBeEnabled();
  await app.press("n");
  const count = Number(output("life find glider --pattern gosper-gun -g 1e12 --count"));
  await expect(page.getByLabel("Matches", { exact: true })).toContainText(
    count.toLocaleString("en"),
  );
});

test("steps back past the start to a parent, and undoes that", async ({ app }) => {
  const pulsar = output("life --pattern pulsar -o -");
  await app.load(pulsar, "Pulsar");
  await app.press(".");
  await expect(app.step).toHaveValue("1");
  await app.press(",");
  await expect(app.step).toHaveValue("0");
  await app.click("Step back");
  await expect(app.notice).toContainText("is now the start");
  await app.reload();
  const parent = await app.save();
  expect(shape(parent)).not.toBe(shape(pulsar));
  expect(shape(parent, 1)).toBe(shape(pulsar));
  await app.click("Undo");
  await expect(app.title).toHaveText("Pulsar");
  expect(shape(await app.save())).toBe(shape(pulsar));
});

test("steps back to a neat parent of objects that are far apart", async ({ app }) => {
  await app.load("bo$2bo$3o7$9b2o$9bobo$11bo$11b2o!");
  await app.press(",");
  await expect(app.notice).toContainText("This parent of 12 cells");
});

test("tells a Garden of Eden from a pattern with no parent nearby", async ({ app }) => {
  for (const [pattern, words, isGarden] of [
    ["x = 3, y = 1, rule = B/S8\nobo!", "This is a Garden of Eden", true],
    ["x = 1, y = 1, rule = B1/S\no!", "There is no parent within 3 cells", false],
  ] as const) {
    expect(JSON.parse(output("life search parent - --margin 3 --json", pattern))).toMatchObject({
      outcome: "none",
      garden_of_eden: isGarden,
    });
    await app.paste(pattern);
    await expect(app.counts).toHaveText(isGarden ? "2 cells" : "1 cell");
    await app.press(",");
    await expect(app.notice).toContainText(words);
  }
});

test("a search can be stopped, and never lands on other cells", async ({ app, page }) => {
  const [progress, soup] = [page.getByText("Searching for a parent"), hard()];
  await app.paste(soup);
  await expect(app.step).toHaveValue("6");
  await app.press(",");
  await expect(progress).toBeVisible();
  await app.click("Cancel");
  await expect(app.notice).toContainText("it is unknown whether there is a parent");
  expect(shape(await app.save())).toBe(shape(soup));

  await app.press(",");
  await expect(progress).toBeVisible();
  await app.paste(GLIDER);
  await expect(app.notice).toContainText("because the pattern has changed");
  await expect(progress).toBeHidden();
  expect(shape(await app.save())).toBe(shape(GLIDER));
});

test("completes a still life by keyboard", async ({ app }) => {
  await app.click("Clear");
  await expect(app.counts).toHaveText("0 cells");
  await app.press("d", "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter");
  await app.press("u", "ArrowDown", "Enter", "ArrowLeft", "Enter", "ControlOrMeta+z");
  await expect(app.unknown).toHaveText("1 unknown");
  await expect(app.counts).toHaveText("3 cells");
  await app.button("Complete").press("Enter");
  await expect(app.notice).toContainText("No choice of the unknown cells");

  await app.click("Unmark all", "Surround", "Surround", "Surround");
  await expect(app.unknown).toHaveText("60 unknown");
  await app.click("Complete");
  const template = "?????????\n".repeat(3) + "???OOO???\n" + "?????????\n".repeat(3);
  const smallest = output("life search still - --smallest --json", template);
  const { population } = JSON.parse(smallest) as { population: number };
  await expect(app.counts).toHaveText(`${population} cells`);
  const still = shape(await app.save());
  expect(still).toContain("OOO");
  expect(shape(still, 1)).toBe(still);
  await app.click("Undo");
  await expect(app.counts).toHaveText("3 cells");
});

test("completes a still life against a wall, and across a joined edge", async ({ app }) => {
  for (const [world, cells, unknown, population] of [
    // On the plane three in a row need five more cells. A wall stops the births on one side.
    ["P12,10", "3o!", 12, 6],
    // The two halves of a block lie at the left and the right edge.
    ["T12,10", "o10bo$o!", 18, 4],
  ] as const) {
    await app.load(
      `#N ${world}\n#CXRLE Pos=-6,-5\nx = 0, y = 0, rule = B3/S23:${world}\n${cells}`,
      world,
    );
    await app.press("u");
    await app.click("Surround", "Surround");
    await expect(app.unknown).toHaveText(`${unknown} unknown`);
    await app.click("Complete");
    await expect(app.notice).toContainText(
      `This still life of ${population} cells is the smallest`,
    );
    const still = await app.save();
    expect(shape(still, 1)).toBe(shape(still));
  }
});

test("a file that is no image, a blank one and a letter that the font lacks are refused", async ({
  app,
  page,
}) => {
  await app.open("logo.png", Buffer.from("no image"), "image/png");
  await expect(app.error).toHaveText("logo.png cannot be read as an image.");
  await app.open("blank.svg", Buffer.from(String(CROSS).replace("red", "gold")), "image/svg+xml");
  await expect(app.error).toContainText("that is blank");
  await app.click("Soup");
  await page.getByLabel("A soup that turns into a word").fill("→");
  await app.click("Find the soup");
  await expect(app.error).toContainText("the font has no");
  await expect(app.title).toHaveText("Kaleidoscope");
});

test("files that are dropped beside an image are named", async ({ app, page }) => {
  const image = (name: string) => ({ name, mimeType: "image/svg+xml", buffer: CROSS });
  const drop = async (files: { name: string; mimeType: string; buffer: Buffer }[]) => {
    await page.getByLabel("Open a file").setInputFiles(files);
  };
  await drop([image("a.svg"), { name: "g.rle", mimeType: "", buffer: Buffer.from(GLIDER) }]);
  await expect(app.counts).toHaveText("5 cells");
  await expect(app.notice).toContainText("Only g.rle was opened, and not a.svg.");
  await drop([image("a.svg"), image("b.svg")]);
  await expect(app.notice).toContainText("This soup turns into the picture in");
  await expect(app.notice).toContainText("Only a.svg was opened, and not b.svg.");
});

test("a pattern that the system takes for an image still opens", async ({ app }) => {
  await app.open("glider.rle", Buffer.from(GLIDER), "image/rle");
  await expect(app.counts).toHaveText("5 cells");
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, ...MOVING });

  test("a soup turns into a word, and pauses there", async ({ app, page }) => {
    await app.button("Soup").tap();
    await page.getByLabel("A soup that turns into a word").fill("Hello");
    await app.button("Find the soup").tap();
    const { generations, picture } = await outcome(app);
    expect(generations).toBeGreaterThanOrEqual(2);
    expect(picture).toBe(shape(output("life --text Hello -o -")));
  });

  test("a soup turns into the figure in an image", async ({ app, page }) => {
    await app.button("Soup").tap();
    const file = { name: "cross.svg", mimeType: "image/svg+xml", buffer: CROSS };
    await page.getByLabel("Or an image").setInputFiles(file);
    // It is 32 cells across, and its arms are in the second quarter.
    const isArm = (at: number) => at >= 8 && at < 16;
    const sides = [...Array(32).keys()];
    const cell = (x: number, y: number) => (isArm(x) || isArm(y) ? "O" : ".");
    const rows = sides.map((y) => sides.map((x) => cell(x, y)).join(""));
    expect((await outcome(app)).picture).toBe(shape(rows.join("\n")));
  });

  test("a finger marks unknown cells", async ({ app, page }) => {
    await app.button("Clear").tap();
    await app.button("Identify").tap();
    await page.getByText("Search", { exact: true }).tap();
    await app.button("Mark unknown cells").tap();
    await app.picture.tap();
    await app.button("Surround").tap();
    await expect(app.unknown).toHaveText("9 unknown");
    await app.button("Complete").tap();
    await expect(app.notice).toContainText("This still life of 4 cells is the smallest");
    await expect(app.button("Complete")).toBeInViewport({ ratio: 1 });
  });
});
