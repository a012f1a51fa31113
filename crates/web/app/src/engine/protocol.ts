/** The messages between the page and a worker. All that they carry is declared in Rust. */

import type { Command, Event, Status, Subject } from "../../wasm/web";

export type {
  About,
  Answer,
  Command,
  Exhibit,
  Soup,
  Status,
  Subject,
  Track,
  WorldPlan,
} from "../../wasm/web";

export type Puzzle = Exclude<Subject, "life">;
export type Pixel = [x: number, y: number];

/** The first message to a worker. */
export interface Start {
  subject: Subject;
  canvas: OffscreenCanvas;
}

/** Every later one. */
export type Request =
  Command | { type: "open"; name: string; blob: Blob } | { type: "visible"; visible: boolean };

export type Report =
  | Event
  | { type: "status"; status: Status }
  /** The worker is of no more use. */
  | { type: "crash"; cause: string };
