/** What is shown can be seen, and what is asked for comes into view. */

import { expect } from "@playwright/test";

import { GLIDER, GREEN, MARK, MOVING, test } from "./app";
import { output } from "./native";

for (const deviceScaleFactor of [1, 2]) {
  test.describe(`at ${deviceScaleFactor}×`, () => {
    test.use({ deviceScaleFactor, viewport: { width: 1000, height: 700 } });

    test("the far parts of the acorn are marked, and a double click finds a glider", async ({
      app,
      page,
    }) => {
      await app.click("Acorn");
      await expect(app.title).toHaveText("Acorn");
      await app.goTo(1e12);
      // At first the gliders are let go.
      await expect(app.scale).toBeHidden();
      await app.click("Fit and follow");
      await expect(app.scale).toHaveText(/^\de1\d cells$/);
      // The ash, and the gliders in each of four directions.
      await expect.poll(async () => (await app.find(MARK)).area).toBeGreaterThanOrEqual(5 * 16);
      // A mark may stand for several gliders that are far apart.
      const scale = () => app.scale.allTextContents();
      for (let before = await scale(); before.length > 0; before = await scale()) {
        const { x, y } = await app.find(MARK);
        await page.mouse.dblclick(x + 5, y + 5);
        await expect.poll(scale).not.toEqual(before);
      }
      const { area, height } = await app.find(GREEN);
      expect(area).toBeGreaterThan(5 * 5 ** 2);
      expect(height).toBeGreaterThan(3 * 5);
    });

    test("Show brings bingo's board into view, at a size that can be read", async ({ app }) => {
      await app.click("Bingo");
      await app.paste(output("bingo generate --boards 100 --seed 1"));
      await expect(app.box).not.toBeEmpty();
      await app.press("+", "+", ...Array<string>(30).fill("ArrowRight"));
      await app.click("Show part 2");
      // Its border is around five rows of at least 24 CSS pixels each.
      await expect.poll(async () => (await app.find(GREEN)).height).toBeGreaterThan(5 * 24);
      await expect(app.counts).toContainText("part 2");
    });
  });
}

test.describe(() => {
  test.use(MOVING);

  test("Show plays the octopuses' cascade, wherever the view was", async ({ app, page }) => {
    await app.click("Octopus", "Show part 1");
    await expect(app.step).toHaveValue("100");
    await expect.poll(async () => (await app.find(GREEN)).area).toBeGreaterThan(0);
    await app.press(...Array<string>(30).fill("ArrowRight"));
    await app.click("Show part 2");
    await expect(app.step).toHaveValue("195");
    await expect(app.counts).toHaveText("synchronised");
    await expect(app.button("Fit and follow")).toHaveAttribute("aria-pressed", "true");

    // It plays again when the view and the step are already right, so nothing else can be moving.
    const worker = page.workers().at(-1);
    await worker?.evaluate(() => {
      const { prototype } = OffscreenCanvasRenderingContext2D;
      prototype.putImageData = new Proxy(Reflect.get(prototype, "putImageData"), {
        apply(paint, context, args: [ImageData]) {
          const { data, width, height } = args[0];
          const cell = 4 * (Math.floor(height * 0.45) * width + Math.floor(width * 0.52));
          performance.mark(data.slice(cell, cell + 3).join());
          Reflect.apply(paint, context, args);
        },
      });
    });
    /** Energy is blue, and a flash is red. */
    const hues = () =>
      worker?.evaluate(() =>
        performance
          .getEntriesByType("mark")
          .map(({ name }) => name.split(",").map(Number))
          .map(([red = 0, , blue = 0]) => (blue > red ? "b" : "r"))
          .join(""),
      );
    await expect.poll(hues).not.toMatch(/b$/);
    await worker?.evaluate(() => performance.clearMarks());
    await app.click("Show part 2");
    await expect.poll(hues).toMatch(/br/);
  });
});

test("the camera follows a drawn glider once it is played", async ({ app, page }) => {
  await app.load(GLIDER);
  await app.drawGlider();
  await page.getByLabel("Speed").fill("10");
  await app.click("Play");
  await expect(app.step).toHaveValue(/,/);
  // After a leap every cell is newborn, and has another colour.
  await app.click("Pause", "Step forward");
  await expect.poll(async () => (await app.find(GREEN)).area).toBeGreaterThan(100);
});

test("after step 1e18 the timeline still reaches the first steps", async ({ app, page }) => {
  await app.click("Octopus");
  await app.askFor("1e18");
  await expect(app.step).toHaveValue("1.00e18");
  await expect(page.getByText("logarithmic scale")).toBeVisible();
  await page.getByLabel("Timeline").fill("1");
  await expect(app.step).toHaveValue("2");
  await page.getByLabel("Timeline").fill("43");
  await expect(app.step).toHaveValue(/^19\d$/);
});
