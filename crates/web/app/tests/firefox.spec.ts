/** A smoke test in Firefox. Playwright can drive only its own build, so Puppeteer drives this one. */

import { expect, test } from "@playwright/test";
import { launch, type Browser, type Page } from "puppeteer-core";

import { findBrowser, WAIT } from "./browsers";

const click = (page: Page, name: string) =>
  page
    .locator(`::-p-xpath(//button[@aria-label="${name}" or normalize-space()="${name}"])`)
    .click();

const read = (page: Page, selector: string) =>
  page.evaluate((selector) => {
    const element = document.querySelector(selector);
    return element instanceof HTMLInputElement ? element.value : element?.textContent;
  }, selector);

/** The pattern's name, its generation and its population. */
const shown = (page: Page) =>
  Promise.all(["h1", "#step", "[data-testid=counts]"].map((selector) => read(page, selector)));

/** How many colours the picture has on the screen. */
async function countColours(page: Page) {
  const png = await (await page.$("canvas"))?.screenshot({ encoding: "base64" });
  return page.evaluate(async (png = "") => {
    const bytes = Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const copy = new OffscreenCanvas(image.width, image.height).getContext("2d");
    copy?.drawImage(image, 0, 0);
    const pixels = copy?.getImageData(0, 0, image.width, image.height).data.buffer;
    return new Set(new Uint32Array(pixels ?? [])).size;
  }, png);
}

let browser: Browser;
test.beforeAll(async () => {
  const executablePath = findBrowser("FIREFOX", ["firefox-esr", "firefox"]);
  browser = await launch({ browser: "firefox", executablePath, timeout: WAIT });
});
test.afterAll(() => browser.close());

test("Firefox loads, plays, reloads and shares", async ({ baseURL }) => {
  const faults: unknown[] = [];
  const page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error));
  page.setDefaultTimeout(WAIT);
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(String(baseURL));

  await expect.poll(() => read(page, "h1")).toBe("Kaleidoscope");
  await click(page, "R-pentomino");
  await expect.poll(() => read(page, "h1")).toBe("R-pentomino");
  await expect.poll(() => read(page, "#step")).toMatch(/\d\d/);
  await page.keyboard.press("g");
  await page.keyboard.type("100\n");
  const end = ["R-pentomino", "100", "121 cells"];
  await expect.poll(() => shown(page)).toEqual(end);
  await expect.poll(() => countColours(page)).toBeGreaterThan(1);
  await page.keyboard.type("d\n");
  const edited = ["Untitled", "100", expect.stringMatching(/^12[02] cells$/)];
  await expect.poll(() => shown(page)).toEqual(edited);

  const mayLeave = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
  await expect.poll(() => page.evaluate(mayLeave)).toBe(true);
  await page.reload();
  await expect.poll(() => shown(page)).toEqual(edited);

  await click(page, "Share");
  await click(page, "Make a link");
  await expect.poll(() => read(page, "[aria-label=Link]")).toContain("#v1.");
  const stranger = await (await browser.createBrowserContext()).newPage();
  await stranger.goto((await read(page, "[aria-label=Link]")) ?? "", { timeout: WAIT });
  await expect.poll(() => shown(stranger)).toEqual(edited);
  expect(faults).toEqual([]);
});
