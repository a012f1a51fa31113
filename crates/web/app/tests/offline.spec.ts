import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test, type Page } from "@playwright/test";
import { preview } from "vite";

import { App } from "./app";
import { SITE } from "./native";

test.use({ serviceWorkers: "allow" });

/** Serves a copy of the site, which can then be changed or taken away. */
async function serve(folder: string) {
  cpSync(SITE, folder, { recursive: true });
  const options = { host: "127.0.0.1", port: 0 };
  const server = await preview({ configFile: false, build: { outDir: folder }, preview: options });
  return { server, address: server.resolvedUrls?.local[0] ?? "" };
}

const isKept = (page: Page) => page.evaluate(() => navigator.serviceWorker.controller !== null);

test("works with no server after one visit, and can be installed", async ({
  page,
  context,
}, info) => {
  const { server, address } = await serve(info.outputPath("site"));
  const app = new App(page);
  await app.visit(address);
  await expect.poll(() => isKept(page)).toBe(true);
  const browser = await context.newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  await server.close();
  await browser.send("Network.clearBrowserCache");
  await app.reload();
  await app.click("Bingo");
  await expect(app.part(1)).toHaveText("4512");
});

test("an update comes with the next visit, and keeps the work", async ({ page, context }, info) => {
  const folder = info.outputPath("site");
  const { server, address } = await serve(folder);
  const app = new App(page);
  await app.visit(address);
  await app.drawGlider();
  await app.stored();
  await expect.poll(() => isKept(page)).toBe(true);

  const change = (file: string, from: RegExp, to: string) =>
    writeFileSync(join(folder, file), readFileSync(join(folder, file), "utf8").replace(from, to));
  change("index.html", /<html /, '<html data-version="next" ');
  change("sw.js", /revision:"/g, 'revision:"next');
  const hasWaiting = async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    return registration.waiting !== null;
  };
  await expect.poll(() => page.evaluate(hasWaiting)).toBe(true);
  await page.close();

  await expect(async () => {
    const next = new App(await context.newPage());
    try {
      await next.visit(address);
      expect(await next.page.locator("html").getAttribute("data-version")).toBe("next");
      await expect(next.counts).toHaveText("5 cells");
    } finally {
      await next.page.close();
    }
  }).toPass();
  await server.close();
});
