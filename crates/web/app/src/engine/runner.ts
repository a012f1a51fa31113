/**
 * Runs one session, and paints it straight on the page's canvas.
 *
 * Work comes in slices, between which requests are handled. When nothing moves, nothing runs.
 */

import { decode, Engine } from "../../wasm/web";
import type { Command, Event, Request, Snapshot, Subject } from "./protocol";
import { guarded, refusalOf, report, reportCrash } from "./report";
import { Snapshots } from "./snapshots";

const FRAME = 1000 / 60;
/** Milliseconds of work in a frame, and in each further frame of a long wait. */
const SLICE = 10;
const LONG_SLICE = 40;
/** The least milliseconds between two statuses of a session that is only playing. */
const STATUS_PERIOD = 50;
/** A longer pause between frames, in milliseconds, is not made up for. */
const LONGEST_FRAME = 250;

/** The requests that may lead to another document. The one that is left must first be whole. */
const LOADS: Request["type"][] = [
  "open",
  "follow",
  "classic",
  "heart",
  "soup",
  "openSoup",
  "word",
  "image",
  "checkLife",
  "census",
  "sheet",
  "clear",
  "undo",
  "redo",
  "restore",
];
/** The commands that a new session must be given again. */
const SETTINGS: Request["type"][] = ["resize", "style", "stamping", "markingUnknown", "outline"];

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export class Runner {
  private engine;
  private snapshots;
  private readonly settings = new Map<Request["type"], Command>();
  /** Firefox gives a worker the context only once. */
  private readonly context;
  private size: [width: number, height: number] = [1, 1];
  private visible = true;
  private scheduled = false;
  private working = false;
  /** When the last frame began, unless it has slept since. */
  private lastFrame: number | null = null;
  private statusDue = 0;

  constructor(
    private readonly subject: Subject,
    snapshot: Snapshot | null,
    private readonly memory: WebAssembly.Memory,
    private readonly canvas: OffscreenCanvas,
  ) {
    this.engine = start(subject, snapshot);
    this.snapshots = new Snapshots(this.engine);
    this.context = canvas.getContext("2d");
  }

  handle(cause: Request) {
    const mayLoad = LOADS.includes(cause.type);
    if (mayLoad) this.snapshots.flush();
    const text = refusalOf(() => this.pass(cause));
    if (text !== null) report({ type: "error", text, cause });
    const events = this.engine.events();
    if (mayLoad) this.snapshots.flush(cause);
    else if (events.length > 0) this.snapshots.update(false);
    events.forEach((event) => this.tell(event, cause));
    this.statusDue = 0;
    this.schedule();
  }

  private tell(event: Event, cause?: Request) {
    if (event.type === "file") {
      report({ type: "download", name: event.name, blob: new Blob([event.bytes]) });
    } else if (event.type === "screenshot") {
      this.paint();
      const save = (blob: Blob) => report({ type: "download", name: event.name, blob });
      this.canvas.convertToBlob().then(save, reportCrash);
    } else {
      report(cause ? { ...event, cause } : event);
    }
  }

  private pass(request: Request) {
    if (request.type === "visible") {
      this.visible = request.visible;
    } else if (request.type === "open") {
      this.engine.open(request.name, read(request.name, request.blob));
    } else if (request.type === "readOutput") {
      report({ type: "output", box: request.box, text: decode(read(request.name, request.blob)) });
    } else if (request.type === "restore") {
      this.engine.free();
      this.engine = start(this.subject, request.snapshot);
      this.snapshots = new Snapshots(this.engine);
      this.settings.forEach((setting) => this.engine.handle(setting));
    } else {
      this.engine.handle(request);
      if (SETTINGS.includes(request.type)) this.settings.set(request.type, request);
      if (request.type === "resize") this.size = [request.width, request.height];
    }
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
    this.engine.events().forEach((event) => this.tell(event));
    if (sleeps || now >= this.statusDue) {
      const status = this.engine.status();
      this.snapshots.update(status.playing);
      report({ type: "status", status });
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
    while (!this.working && this.engine.workUnasked() && performance.now() < deadline);
  }

  private paint() {
    const [width, height] = this.size;
    // Drawing may grow the memory, and so replace its buffer.
    const address = this.engine.draw();
    const pixels = new Uint8ClampedArray(this.memory.buffer, address, 4 * width * height);
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    this.context?.putImageData(new ImageData(pixels, width, height), 0, 0);
  }
}

/** A session that shows the snapshot, or else the example. */
function start(subject: Subject, snapshot: Snapshot | null) {
  let restored: Engine | undefined;
  const refusal = snapshot && refusalOf(() => (restored = Engine.restore(subject, snapshot)));
  const engine = restored ?? new Engine(subject);
  report({ type: "started", events: engine.events(), saved: engine.save(), refusal });
  return engine;
}

/** Reads at once, to keep requests in order. One byte past the limit is enough to be refused. */
function read(name: string, blob: Blob) {
  try {
    return new Uint8Array(
      new FileReaderSync().readAsArrayBuffer(blob.slice(0, Engine.maxInput() + 1)),
    );
  } catch (cause) {
    throw new Error(`cannot read ${name}: it is a folder, or has been moved`, { cause });
  }
}
