/** "Check my output" for Life. */

import { expect } from "@playwright/test";

import { PHONE, test } from "./app";
import { output } from "./native";

const BOARD = output("life - -o - --format txt", output("life generate 12x9 --seed 3"));
const RED = [240, 32, 48] as const;

const after = (generations: number, world: string) =>
  output(`life - --world ${world} -g ${generations} -o - --format json`, BOARD);

/** The first cell that differs between two lists of rows, in the page's words. */
function firstDifference(one: string, other: string) {
  const [ours = [], theirs = []] = [one, other].map((text) =>
    (JSON.parse(text) as number[][]).flat(),
  );
  const index = ours.findIndex((cell, at) => cell !== theirs[at]);
  return `row ${Math.floor(index / 12) + 1}, column ${(index % 12) + 1}`;
}

for (const [screen, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test.describe(`on a ${screen}`, () => {
    test.use(options);

    test("finds the first wrong cell, and names the mistake", async ({ app, page }) => {
      const [diagnosis, mine] = [page.getByLabel("Diagnosis"), after(1, "torus")];
      await app.click("Identify");
      await page.getByText("Check my output").click();
      await app.paste(BOARD);
      await expect(page.getByLabel("My board")).toHaveValue(BOARD);
      await app.drop(page.getByLabel("My output"), mine, "out.txt");
      await expect(diagnosis).toContainText(firstDifference(mine, after(1, "box")));
      await expect(diagnosis).toContainText("If those are the edges that you mean");
      await expect(app.title).toHaveText("My board");
      await expect(app.step).toHaveValue("1");
      await expect.poll(async () => (await app.find(RED)).area).toBeGreaterThan(0);

      await page.getByLabel("Wrapped").check();
      await expect(diagnosis).toBeHidden();
      await app.click("Check");
      await expect(diagnosis).toHaveText("Your generation 1 is right.");

      await page.getByLabel("Generations").fill("3");
      await page.getByLabel("My output").fill([1, 2, 3].map((it) => after(it, "torus")).join("\n"));
      await page.getByLabel("Generations").press("Enter");
      await expect(diagnosis).toHaveText("All 3 grids are right, up to generation 3.");

      await page.getByLabel("Generations").fill("4");
      await page.getByLabel("Generations").press("Enter");
      await expect(diagnosis).toHaveText(
        "Your grids are right, but end at generation 3 and not 4.",
      );

      await app.reload();
      await app.click("Work");
      await expect(app.names).toHaveText(["My board"]);
      await app.click("Identify");
      await page.getByLabel("My output").fill("010\n010");
      await app.click("Check");
      await expect(app.error).toContainText("my output");
      await expect(page.getByLabel("My board")).toHaveValue(BOARD);
    });
  });
}
