/** Labels, LifeViewer's scripts, maps and sheets. */

import { expect } from "@playwright/test";

import { App, GLIDER, GREEN, MOVING, PHONE, test } from "./app";
import { output, shape } from "./native";

const post = (script: string) =>
  `#N Post\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n#C [[ ${script} ]]\n`;

/** Each label's place, from the corner of the cells, and its text. */
function labels(rle: string) {
  const [left = 0, top = 0] = /Pos=(\S+),(\S+)/.exec(rle)?.slice(1).map(Number) ?? [];
  const found = [...rle.matchAll(/LABEL (\S+) (\S+) \S+ "(.*?)"/g)];
  return found.map(([, x, y, text]) => [Number(x) - left, Number(y) - top, text] as const);
}

/** How many of the canvas's colours are in the warm hue of labels. */
async function warmColours(app: App) {
  const colours = (await app.colours()).map((colour) => colour.split(",").map(Number));
  return colours.filter(([red = 0, , blue = 0]) => red > blue + 60).length;
}

test("with reduced motion a post has its camera and speed, and waits", async ({ app, page }) => {
  await app.load(post("AUTOSTART ZOOM 10 GPS 4 STOP 3"), "Post");
  await expect(page.getByLabel("Speed")).toHaveAttribute("aria-valuetext", "4/s");
  await expect.poll(async () => Math.round((await app.find(GREEN)).height / 10)).toBe(3);
  await expect(app.step).toHaveValue("0");
  await app.press("Space");
  await expect(app.step).toHaveValue("3");
  await expect(app.button("Play")).toBeVisible();
  await app.reload();
  await expect(page.getByLabel("Speed")).toHaveAttribute("aria-valuetext", "4/s");

  await app.load(GLIDER);
  await expect(page.getByLabel("Speed")).toHaveAttribute("aria-valuetext", "15/s");
});

test("a script's zoom becomes the nearest at which cells are sharp", async ({ app }) => {
  for (const [zoom, pixels] of [
    ["2.5", 3],
    ["1.5", 2],
    ["1.4", 1],
  ] as const) {
    await app.load(
      `#N ${zoom}\n#C [[ ZOOM ${zoom} ]]\nx = 1, y = 160\n${"o$".repeat(159)}o!`,
      zoom,
    );
    await expect.poll(async () => (await app.find(GREEN)).height).toBeCloseTo(160 * pixels, -1);
  }
});

test.describe("with motion", () => {
  test.use(MOVING);

  test("a file, a link and a player start and stop by their script", async ({ app, context }) => {
    const text = post("AUTOSTART GPS 30 STOP 12");
    await app.open("post.rle", Buffer.from(text));
    await expect(app.title).toHaveText("Post");
    await expect(app.step).toHaveValue("12");
    await expect(app.button("Play")).toBeVisible();
    expect(shape(await app.save())).toBe(shape(text, 12));

    await app.goTo(2);
    const link = await app.link();
    for (const address of [link, link.replace("#", "?embed#")]) {
      const reader = new App(await context.newPage());
      await reader.visit(address);
      await expect(reader.title).toHaveText("Post");
      await expect(reader.step).toHaveValue("12");
      await expect(reader.button("Play")).toBeVisible();
      await reader.page.close();
    }
  });

  test("a post loops", async ({ app, page }) => {
    await app.paste(post("AUTOSTART GPS 8 LOOP 6"));
    await expect(app.title).toHaveText("Post");
    const steps = await page.evaluate(async () => {
      const seen: number[] = [];
      while (seen.filter((step, at) => step < (seen[at - 1] ?? 0)).length < 3) {
        await new Promise(requestAnimationFrame);
        seen.push(Number(document.querySelector<HTMLInputElement>("#step")?.value));
      }
      return seen;
    });
    // The first steps may still be those of the pattern before.
    const restart = steps.findIndex((step, at) => step < (steps[at - 1] ?? 0));
    expect(Math.max(...steps.slice(restart))).toBeLessThanOrEqual(6);
  });
});

test("labels survive an edit, a reload and a link", async ({ app, page }) => {
  await app.load(post('ZOOM 16 LABEL 1 5 16 "theirs"'), "Post");
  await expect.poll(() => warmColours(app)).toBeGreaterThan(0);
  await app.click("Share");
  await page.getByLabel("Text of a label").fill("my <b>glider</b>");
  await app.press("Enter", "Escape");
  // A cell further up and to the left moves the corner that the labels are counted from.
  await app.press("d", ...Array<string[]>(4).fill(["ArrowLeft", "ArrowUp"]).flat(), "Enter", "h");
  await expect(app.counts).toHaveText("6 cells");
  await app.reload();
  const reader = await app.newWindow(await app.link());
  await expect(reader.counts).toHaveText("6 cells");
  await expect.poll(() => warmColours(reader)).toBeGreaterThan(0);
  const saved = await reader.save();
  const rows = shape(saved).trim().split("\n");
  const [left, top] = [rows.at(-1)?.indexOf("O") ?? 0, rows.length - 3];
  // Right under the glider, the new one would have covered theirs.
  expect(labels(saved)).toEqual([
    [left + 1, top + 7, "my <b>glider</b>"],
    [left + 1, top + 5, "theirs"],
  ]);
});

test("the label nearest the middle is removed, and the rest of its script stays", async ({
  app,
}) => {
  await app.load(post('ZOOM 16 LABEL 1 9 16 "far" LABEL 1 4 16 "near" STOP 7'), "Post");
  await app.click("Share", "Remove the nearest label");
  await expect(app.notice).toContainText("“near” is removed");
  expect(await app.save()).toContain('[[ ZOOM 16 LABEL 1 9 16 "far" STOP 7 ]]');
  await app.click("Remove the nearest label", "Remove the nearest label");
  await expect(app.error).toHaveText("this pattern has no labels");
  await app.click("Undo", "Undo");
  expect(labels(await app.save()).map(([, , text]) => text)).toEqual(["far", "near"]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the maps count what a plain model does", async ({ app, page }) => {
    const text = output("life --pattern pulsar -o -");
    // The cells of each phase, in a frame that holds them all.
    const phases = [0, 1, 2].map((generation) =>
      output(`life - --world torus:21x21 -g ${generation} -o - --format txt`, text),
    );
    const lives = (phases[0] ?? "")
      .split("")
      .map((_, at) => phases.filter((it) => it[at] === "1").length);
    const still = lives.filter((count) => count === 3).length;
    const changing = lives.filter((count) => count === 1 || count === 2).length;

    await app.load(text, "Pulsar");
    const before = await app.colours();
    await app.button("Identify").tap();
    await app.button("Period map").tap();
    const legend = page.getByTestId("legend");
    await expect(legend).toContainText(`Period 1: ${still} cells · Period 3: ${changing} cells`);
    await expect.poll(() => warmColours(app)).toBeGreaterThan(0);
    expect(await app.colours()).not.toEqual(before);
    await app.button("Heat map").tap();
    await expect(legend).toContainText(`0 changes: ${still} cells · 2 changes: ${changing} cells`);
    await app.button("Step forward").tap();
    await expect(legend).toBeHidden();
    await expect(app.step).toHaveValue("1");

    await app.load(GLIDER);
    await app.button("Period map").tap();
    await expect(app.error).toContainText("period");
  });

  test("a census's sheet is the program's", async ({ app, page }, info) => {
    await app.button("Soup").tap();
    await page.getByLabel("Soups", { exact: true }).fill("50");
    await page.getByLabel("Root").fill("k_");
    await app.button("Search soups").tap();
    await expect(page.getByTestId("haul")).toContainText("50 soups");
    await app.button("Show the finds as a sheet").tap();
    await expect(app.title).toContainText("50 soups");
    await expect.poll(() => warmColours(app)).toBeGreaterThan(0);

    const haul = info.outputPath("haul.json");
    output(`life census --soups 50 --seed k_ -o ${haul}`);
    const [theirs, ours] = [output(`life sheet ${haul} -o -`), await app.save()];
    expect(shape(ours)).toBe(shape(theirs));
    expect(labels(ours)).toEqual(labels(theirs));
    expect(labels(ours).length).toBeGreaterThan(10);
  });
});
