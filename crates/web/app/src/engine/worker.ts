/**
 * Runs one session, and paints it straight on the page's canvas.
 *
 * Work comes in slices, between which requests are heard. When nothing moves, nothing runs.
 */

import init, { Engine } from "../../wasm/web";
import type { Report, Request, Start } from "./protocol";

const FRAME = 1000 / 60;
/** Milliseconds of work in a frame, and in each further frame of a long wait. */
const SLICE = 10;
const LONG_SLICE = 40;
/** The least milliseconds between two statuses of a session that is only playing. */
const STATUS_PERIOD = 50;
/** A longer pause between frames, in milliseconds, is not made up for. */
const LONGEST_FRAME = 250;

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

class Runner {
  private size: [width: number, height: number] = [1, 1];
  private visible = true;
  private scheduled = false;
  private working = false;
  /** When the last frame began, unless it has slept since. */
  private lastFrame: number | null = null;
  private statusDue = 0;

  constructor(
    private readonly engine: Engine,
    private readonly memory: WebAssembly.Memory,
    private readonly canvas: OffscreenCanvas,
  ) {}

  hear(request: Request) {
    if (request.type === "visible") {
      this.visible = request.visible;
    } else if (request.type === "open") {
      const bytes = read(request.name, request.blob);
      if (bytes) this.engine.open(request.name, bytes);
    } else {
      this.engine.obey(request);
      if (request.type === "resize") this.size = [request.width, request.height];
    }
    this.engine.events().forEach(report);
    this.statusDue = 0;
    this.schedule();
  }

  private schedule() {
    if (this.scheduled) return;
    this.scheduled = true;
    const frame = guarded(() => this.frame());
    if (this.working) setTimeout(frame);
    else requestAnimationFrame(frame);
  }

  private frame() {
    const now = performance.now();
    const elapsed = Math.min(now - (this.lastFrame ?? now), LONGEST_FRAME);
    this.run(elapsed, now + (this.working ? LONG_SLICE : SLICE));
    this.paint();

    const sleeps = this.engine.isStill() || !(this.visible || this.working);
    this.engine.events().forEach(report);
    if (sleeps || now >= this.statusDue) {
      report({ type: "status", status: this.engine.status() });
      this.statusDue = now + STATUS_PERIOD;
    }
    this.scheduled = false;
    this.lastFrame = sleeps ? null : now;
    if (!sleeps) this.schedule();
  }

  /** Time passes a frame's worth at once, so that frames that were missed cost no speed. */
  private run(elapsed: number, deadline: number) {
    let owed = elapsed;
    do {
      this.engine.advance(Math.min(owed, FRAME) / 1000);
      owed = Math.max(0, owed - FRAME);
      this.working = this.engine.work();
    } while ((this.working || owed > 0) && performance.now() < deadline);
  }

  private paint() {
    const [width, height] = this.size;
    // Drawing may grow the memory, and so replace its buffer.
    const address = this.engine.draw();
    const pixels = new Uint8ClampedArray(this.memory.buffer, address, 4 * width * height);
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    this.canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
  }
}

/** Reads at once, to keep requests in order. One byte past the limit is enough to be refused. */
function read(name: string, blob: Blob) {
  try {
    return new Uint8Array(
      new FileReaderSync().readAsArrayBuffer(blob.slice(0, Engine.maxInput() + 1)),
    );
  } catch {
    report({ type: "error", text: `cannot read ${name}: it is a folder, or has been moved` });
    return null;
  }
}

function report(message: Report) {
  postMessage(message);
}

function crash(error: unknown) {
  report({ type: "crash", cause: error instanceof Error ? error.message : String(error) });
}

/** A module that fails to get memory traps, and must not be called again. */
function guarded(act: () => void) {
  return () => {
    try {
      act();
    } catch (error) {
      crash(error);
    }
  };
}

onmessage = ({ data: { subject, canvas } }: MessageEvent<Start>) => {
  const runner = init().then(({ memory }) => new Runner(new Engine(subject), memory, canvas));
  onmessage = ({ data }: MessageEvent<Request>) => {
    runner.then((ready) => ready.hear(data)).catch(crash);
  };
};
