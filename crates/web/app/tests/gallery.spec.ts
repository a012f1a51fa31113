import { expect } from "@playwright/test";

import { test } from "./app";
import { output } from "./native";

test("every pattern runs as it does in the program", async ({ app, page }) => {
  const cards = page.getByRole("group", { name: "Gallery" }).getByRole("button");
  await expect(cards).toHaveCount(28);
  for (const title of await cards.allInnerTexts()) {
    await app.click(title);
    await expect(app.title).toHaveText(title);
    await app.goTo(50);
    const report = output(`life --pattern ${title.replaceAll(" ", "-")} -g 50`);
    await expect(app.counts).toHaveText(`${/Population: (.*)/.exec(report)?.[1] ?? "?"} cells`);
  }
});

test("is searched by name, person and family", async ({ app: { page } }) => {
  const cards = page.getByRole("group", { name: "Gallery" }).getByRole("button");
  await page.getByLabel("Search the gallery").fill("gosper GUN");
  await expect(cards).toHaveText(["Gosper glider gun", "Queen bee shuttle", "New gun"]);
  await page.getByLabel("Search the gallery").fill("LWSS");
  await expect(cards).toHaveText(["Lightweight spaceship"]);
  await page.getByLabel("Search the gallery").fill("larger than life");
  await expect(cards).toHaveText(["Bug in Bosco's rule"]);
});

test("one click leaps, goes backwards, or makes a world", async ({ app, page }) => {
  await app.click("Any shape");
  await expect(app.world).toHaveText("shape");
  await app.click("Acorn");
  await expect(app.world).toHaveText("plane");
  await app.click("Leap 10¹²");
  await expect(app.step).toHaveValue("1,000,000,000,000");
  await expect(app.world).toHaveText("plane");
  // These generations pass by, so the page itself must look out for them.
  await Promise.all([
    page.waitForFunction(() =>
      /^1[0-8]\d$/.test(document.querySelector<HTMLInputElement>("#step")?.value ?? ""),
    ),
    app.click("Go backwards"),
  ]);
  await app.press("]", "]", "]", "]");
  await expect(app.step).toHaveValue("0");
  await expect(app.counts).toHaveText("5 cells");
  await expect(app.button("Play")).toBeVisible();
});
