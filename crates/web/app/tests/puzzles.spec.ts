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
    const part = (number: number) => page.getByLabel(`Part ${number}`, { exact: true });
    await app.click(tab);
    await expect(part(1)).toHaveText(example);
    for (const seed of [1, 2, 3]) {
      const input = output(`${program} generate ${generate} --seed ${seed}`);
      await app.picture.focus();
      await page.getByLabel("Puzzle input").focus();
      await app.paste(input);
      await expect(part(1)).toHaveText(output(`${program} - -p 1`, input));
      await expect(part(2)).toHaveText(output(`${program} - -p 2`, input));
    }
    await expect(app.step).not.toHaveValue("0");
    await expect.poll(async () => (await app.colours()).length).toBeGreaterThan(5);
  });

  test(`locates a fault in ${program} as the program does`, async ({ app, page }) => {
    await app.visit(`#${program}`);
    await page.getByLabel("Puzzle input").fill(bad);
    await app.click("Solve");
    expect(await app.error.textContent()).toBe(complaint(`${program} -`, bad));
    await expect(page.getByLabel("Part 1", { exact: true })).toHaveText(example);
  });
}

test("shows the step that answers a part", async ({ app }) => {
  await app.click("Octopus", "Show part 2");
  await expect(app.step).toHaveValue("195");
  await expect(app.counts).toHaveText("synchronised");
});
