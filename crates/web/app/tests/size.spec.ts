import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { expect, test, type Route } from "@playwright/test";

import { App, MOVING } from "./app";
import { SITE } from "./native";

const gzipped = (path: string) => gzipSync(readFileSync(path)).length;

test.use(MOVING);

test("the site is under 750 kB gzipped", () => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((file) => gzipped(join(file.parentPath, file.name)));
  const total = files.reduce((sum, size) => sum + size);
  console.log(`${total.toLocaleString("en")} bytes in ${files.length} files`);
  expect(total).toBeLessThan(750_000);
});

test("the opening pattern needs only the first part, and under 500 kB", async ({
  page,
  baseURL,
}) => {
  const held: Route[] = [];
  await page.route("**/rest*", (route) => void held.push(route));
  const received = new Set<string>();
  page.on("response", (response) => received.add(response.url()));

  const app = new App(page);
  await app.visit();
  const generation = async () => Number(await app.step.inputValue());
  await expect.poll(generation).toBeGreaterThan(40);
  await app.press("Space", "+", "-", "-", "-", "-", "-", "-", "ArrowLeft");
  await expect(app.button("Play")).toBeVisible();
  await app.click("Dark theme", "Play");
  await expect.poll(generation).toBeGreaterThan(60);
  await expect(app.error).toBeHidden();

  const files = [...received].filter((url) => url.startsWith(String(baseURL)));
  const sizes = files.map((url) =>
    gzipped(join(SITE, url.slice(String(baseURL).length) || "index.html")),
  );
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`${total.toLocaleString("en")} bytes in ${files.length} files`);
  expect(total).toBeLessThan(500_000);

  // What is asked for in the meantime waits for the rest.
  await app.click("Acorn");
  await held[0]?.continue();
  await expect(app.title).toHaveText("Acorn");
});
