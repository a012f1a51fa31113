import { expect } from "@playwright/test";

import { test } from "./app";
import { complaint, output } from "./native";

const PUZZLES = [
  { tab: "Octopus", example: "1656", generate: "10x10", bad: "123\n4x6\n789" },
  { tab: "Bingo", example: "4512", generate: "--boards 100", bad: "1,2,3\n\n1 2\n3 x" },
];

for (const { tab, example, generate, bad } of PUZZLES) {
  const program = tab.toLowerCase();

  test(`solves ${program} as the program does, and plays it`, async ({ app, page }) => {
    await app.click(tab);
    await expect(app.part(1)).toHaveText(example);
    for (const seed of [1, 2, 3]) {
      const input = output(`${program} generate ${generate} --seed ${seed}`);
      await app.picture.focus();
      await page.getByLabel("Puzzle input").focus();
      await app.paste(input);
      await expect(app.part(1)).toHaveText(output(`${program} - -p 1`, input));
      await expect(app.part(2)).toHaveText(output(`${program} - -p 2`, input));
    }
    await app.click("Play");
    await expect(app.step).not.toHaveValue("0");
    await expect.poll(async () => (await app.colours()).length).toBeGreaterThan(5);
  });

  test(`locates a fault in ${program} as the program does`, async ({ app, page }) => {
    await app.visit(`#${program}`);
    await page.getByLabel("Puzzle input").fill(bad);
    await app.click("Solve");
    await expect(app.error).toContainText(complaint(`${program} -`, bad));
    await expect(app.part(1)).toHaveText("–");
    await expect(app.picture).toBeHidden();
    await app.box.clear();
    await expect(app.error).toBeHidden();
    await app.click("Solve");
    await expect(app.part(1)).toHaveText(example);
  });
}

test("bingo tells of boards that never win", async ({ app, page }) => {
  await app.click("Bingo");
  await app.paste("1,2,3\n\n1 2\n8 9\n\n4 5\n6 7");
  await expect(app.part(2)).toHaveText("34");
  await expect(page.getByText("1 board will never win")).toBeVisible();
});
