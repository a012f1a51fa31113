/** The page, in a user's terms. */

import { readFile } from "node:fs/promises";

import { test as base, expect, type Locator, type Page } from "@playwright/test";

import { unnamed } from "./native";

export class App {
  readonly step;
  readonly counts;
  readonly title;
  readonly error;
  readonly picture;
  readonly box;
  readonly rule;
  readonly world;
  readonly scale;
  readonly notice;
  readonly documents;
  readonly names;
  readonly unknown;

  constructor(readonly page: Page) {
    this.step = page.locator("#step");
    this.counts = page.getByTestId("counts");
    this.title = page.getByRole("heading", { level: 1 });
    this.error = page.getByRole("alert");
    this.picture = page.getByRole("application", { name: "Picture" });
    this.box = page.locator(".numbered textarea").first();
    this.notice = page.locator(".notice");
    this.documents = page.getByRole("list", { name: "Your work" }).getByRole("listitem");
    this.names = this.documents.locator(".open span");
    this.rule = page.getByTitle("Rule", { exact: true });
    this.world = page.getByTitle("World", { exact: true });
    this.scale = page.getByTestId("scale");
    this.unknown = page.getByLabel("Unknown", { exact: true });
  }

  async visit(address = "") {
    await this.page.goto(address);
    await expect(this.step).not.toHaveValue("");
  }

  /** Another window of the same browser. */
  async newWindow(address = "") {
    const other = new App(await this.page.context().newPage());
    await other.visit(address);
    return other;
  }

  /** The row of a document in the list. */
  row(name: string) {
    return this.documents.filter({ has: this.page.getByTitle(name, { exact: true }) });
  }

  /** A share link to what is shown. */
  async link() {
    await this.click("Share", "Make a link");
    return this.page.getByLabel("Link", { exact: true }).inputValue();
  }

  /** Reloads as soon as the page would let that happen without asking. */
  async reload() {
    await this.stored();
    await this.page.reload();
    await expect(this.step).not.toHaveValue("");
  }

  /**
   * Waits until the page has laid itself out, the engines have painted that, and their pictures have arrived.
   * A picture takes another way than the words about it, and can be the later of the two.
   */
  async painted() {
    const twoFrames = async () => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    };
    await this.page.evaluate(twoFrames);
    // A worker may end meanwhile.
    await Promise.allSettled(this.page.workers().map((worker) => worker.evaluate(twoFrames)));
    await this.page.evaluate(twoFrames);
  }

  /** Waits until the page has stored every change. */
  async stored() {
    await this.painted();
    await expect.poll(() => this.asksBeforeLeaving()).toBe(false);
  }

  asksBeforeLeaving() {
    return this.page.evaluate(
      () => !dispatchEvent(new Event("beforeunload", { cancelable: true })),
    );
  }

  part(number: number) {
    return this.page.getByLabel(`Part ${number}`, { exact: true });
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Draws a glider on an empty board, by keyboard. */
  async drawGlider() {
    await this.click("Clear");
    await expect(this.counts).toHaveText("0 cells");
    await this.press("d", "Enter", "ArrowRight", "ArrowDown", "Enter", "ArrowDown", "Enter");
    await this.press("ArrowLeft", "Enter", "ArrowLeft", "Enter");
    await expect(this.counts).toHaveText("5 cells");
  }

  async drop(target: Locator, text: string, fileName?: string) {
    const dataTransfer = await this.page.evaluateHandle(
      ({ text, fileName }) => {
        const data = new DataTransfer();
        if (fileName) data.items.add(new File([text], fileName));
        else data.setData("text/plain", text);
        return data;
      },
      { text, fileName },
    );
    await target.dispatchEvent("drop", { dataTransfer });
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
    // Where a click lands, and a label goes, depends on the picture.
    await this.painted();
  }

  async open(name: string, buffer: Buffer, mimeType = "") {
    await this.page.getByLabel("Open a file").setInputFiles({ name, mimeType, buffer });
  }

  async generation() {
    return Number((await this.step.inputValue()).replaceAll(",", ""));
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
    return unnamed((await this.download(format)).toString());
  }

  async download(format: string) {
    await this.click("Share");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(format)]);
    return readFile(await download.path());
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The middle of the picture, in the page's pixels. */
  async centre() {
    const box = await this.picture.boundingBox();
    if (!box) throw new Error("the picture is hidden");
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** The colours that the canvas holds, as `r,g,b`. */
  async colours() {
    await this.painted();
    return this.page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
      const { width, height } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      const bytes = copy?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer();
      const pixels = [...new Set(new Uint32Array(bytes))];
      return pixels.map((pixel) => [0, 8, 16].map((shift) => (pixel >> shift) & 255).join());
    });
  }

  /** Where the canvas has a colour: the area and the height in CSS pixels, and the first such point. */
  async find([red, green, blue]: readonly [number, number, number]) {
    await this.painted();
    const colour = ((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0;
    return this.page.locator("canvas").evaluate((canvas: HTMLCanvasElement, colour) => {
      const [{ width, height }, box] = [canvas, canvas.getBoundingClientRect()];
      const copy = new OffscreenCanvas(width, height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      const pixels = new Uint32Array(copy?.getImageData(0, 0, width, height).data.buffer ?? []);
      const [first, last] = [pixels.indexOf(colour), pixels.lastIndexOf(colour)];
      const count = pixels.reduce((sum, pixel) => sum + Number(pixel === colour), 0);
      const ratio = width / box.width;
      return {
        area: count / ratio ** 2,
        height: (Math.floor(last / width) - Math.floor(first / width) + 1) / ratio,
        x: box.x + (first % width) / ratio,
        y: box.y + Math.floor(first / width) / ratio,
      };
    }, colour);
  }
}

/** Every test also fails if the page throws, logs an error or calls another host. */
export const test = base.extend<{ app: App }>({
  permissions: ["clipboard-read", "clipboard-write"],
  app: async ({ page, baseURL }, provide) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      const isOwn = [String(baseURL), "blob:"].some((start) => request.url().startsWith(start));
      if (!isOwn) faults.push(request.url());
    });
    const app = new App(page);
    await app.visit();
    await provide(app);
    expect(faults).toEqual([]);
  },
});

/** For the few tests that need what reduced motion turns off. */
export const MOVING = { contextOptions: { reducedMotion: "no-preference" } } as const;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** In the light theme: a cell that has lived on, which is also a highlight's border, and a mark. */
export const GREEN = [8, 120, 90] as const;
export const MARK = [3, 53, 42] as const;

export const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";
export const R_PENTOMINO = "x = 3, y = 3\nb2o$2o$bo!";

/** A rule file, and a pattern that needs it. */
export const FUSE = {
  rule: [
    "@RULE Fuse\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect",
    "var a={0,1,2}\nvar b=a\n0,1,0,1\n1,a,b,2\n",
  ].join("\n"),
  pattern: "x = 1, y = 1, rule = Fuse\nA!\n",
};
