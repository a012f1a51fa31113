import type { Pixel, Report, Request, Start, Subject } from "./protocol";

/** With more pixels than this, a canvas has one for each CSS pixel, however fine the screen. */
const MAX_PIXELS = 4_500_000;

/** A worker, and the canvas that it paints. */
export class Connection {
  readonly canvas = document.createElement("canvas");
  private readonly worker = new Worker(new URL("worker.ts", import.meta.url), { type: "module" });
  private readonly observer = new ResizeObserver(() => this.resize());
  /** The canvas's pixels to one CSS pixel. */
  private ratio = 1;

  constructor(subject: Subject, hear: (report: Report) => void) {
    const start: Start = { subject, canvas: this.canvas.transferControlToOffscreen() };
    this.worker.onmessage = ({ data }: MessageEvent<Report>) => hear(data);
    this.worker.onerror = () => hear({ type: "crash", cause: "the worker could not be loaded" });
    this.worker.postMessage(start, [start.canvas]);
    this.observer.observe(this.canvas);
  }

  send(request: Request) {
    this.worker.postMessage(request);
  }

  /** The canvas's pixel under a pointer. */
  pixelAt({ clientX, clientY }: { clientX: number; clientY: number }): Pixel {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [(clientX - left) * this.ratio, (clientY - top) * this.ratio];
  }

  centre(): Pixel {
    return [
      (this.canvas.clientWidth * this.ratio) / 2,
      (this.canvas.clientHeight * this.ratio) / 2,
    ];
  }

  close() {
    this.observer.disconnect();
    this.worker.onmessage = null;
    this.worker.terminate();
  }

  private resize() {
    const { clientWidth, clientHeight } = this.canvas;
    const visible = clientWidth > 0 && clientHeight > 0;
    this.send({ type: "visible", visible });
    if (!visible) return;
    const fits = clientWidth * clientHeight * devicePixelRatio ** 2 <= MAX_PIXELS;
    this.ratio = fits ? devicePixelRatio : 1;
    const pixels = (length: number) => Math.ceil(length * this.ratio);
    this.send({ type: "resize", width: pixels(clientWidth), height: pixels(clientHeight) });
  }
}
