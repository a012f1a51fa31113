/** The page, in a user's terms. */

import { readFile } from "node:fs/promises";

import { test as base, expect, type Page } from "@playwright/test";

import { unnamed } from "./native";

export class App {
  readonly step;
  readonly counts;
  readonly title;
  readonly error;
  readonly picture;

  constructor(readonly page: Page) {
    this.step = page.locator("#step");
    this.counts = page.getByTestId("counts");
    this.title = page.getByRole("heading", { level: 1 });
    this.error = page.getByRole("alert");
    this.picture = page.getByRole("application", { name: "Picture" });
  }

  async visit(address = "") {
    await this.page.goto(address);
    await expect(this.step).not.toHaveValue("");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(...names: string[]) {
    for (const name of names) await this.button(name).click();
  }

  /** Pastes through the real clipboard, into whatever has the focus. */
  async paste(text: string) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** Pastes a pattern, and waits until it is shown. */
  async load(text: string, name = "pasted") {
    await this.paste(text);
    await expect(this.title).toHaveText(name);
    await expect(this.button("Play")).toBeVisible();
  }

  async open(name: string, buffer: Buffer) {
    await this.page.getByLabel("Open a file").setInputFiles({ name, mimeType: "", buffer });
  }

  async askFor(step: string) {
    await this.step.fill(step);
    await this.step.press("Enter");
  }

  async goTo(step: number) {
    await this.askFor(String(step));
    await expect(this.button("Play")).toBeVisible();
    await expect(this.step).toHaveValue(step.toLocaleString("en"));
  }

  /** The generation that is shown, as a file. */
  async save(format = "RLE") {
    await this.click("Share");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(format)]);
    return unnamed(await readFile(await download.path(), "utf8"));
  }

  /** The middle of the picture, in the page's pixels. */
  async centre() {
    const box = await this.picture.boundingBox();
    if (!box) throw new Error("the picture is hidden");
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** The colours that the canvas holds, as `r,g,b`. */
  colours() {
    return this.page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
      const { width, height } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      const bytes = copy?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer();
      const pixels = [...new Set(new Uint32Array(bytes))];
      return pixels.map((pixel) => [0, 8, 16].map((shift) => (pixel >> shift) & 255).join());
    });
  }
}

/** Every test also fails if the page throws, logs an error or calls another host. */
export const test = base.extend<{ app: App }>({
  permissions: ["clipboard-read", "clipboard-write"],
  app: async ({ page, baseURL }, provide) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => request.url().startsWith(String(baseURL)) || faults.push(request.url()),
    );
    const app = new App(page);
    await app.visit();
    await provide(app);
    expect(faults).toEqual([]);
  },
});

/** With reduced motion the camera does not glide, so a pixel is always over the same cell. */
export const CALM = { contextOptions: { reducedMotion: "reduce" } } as const;

export const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";
export const R_PENTOMINO = "x = 3, y = 3\nb2o$2o$bo!";
