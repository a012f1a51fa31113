/** The messages between the page and a worker. All that they carry is declared in Rust. */

import type {
  CensusPlan,
  Command,
  Event,
  SavedState,
  Snapshot,
  Status,
  Subject,
} from "../../wasm/web";

export type {
  About,
  Answer,
  Arrangement,
  Batch,
  CensusForm,
  CensusPlan,
  CensusTable,
  Command,
  Diagnosis,
  Edges,
  Edit,
  Event,
  Find,
  GalleryPattern,
  Image,
  Input,
  Kind,
  NamedRule,
  Preview,
  SavedState,
  Snapshot,
  Soup,
  Status,
  Subject,
  Track,
  Verdict,
  WorldKind,
  WorldPlan,
} from "../../wasm/web";

export type Puzzle = Exclude<Subject, "life">;
export type Pixel = [x: number, y: number];

/** The first message to a worker that searches soups. Each later one is a range of their numbers. */
export interface SearchStart {
  module: WebAssembly.Module;
  plan: CensusPlan;
}
export type SoupRange = [first: number, end: number];

/** The first message to a worker that runs a session. */
export interface Start {
  module: WebAssembly.Module;
  subject: Subject;
  snapshot: Snapshot | null;
  canvas: OffscreenCanvas;
}

/** A request to read an input. */
export interface Open {
  type: "open";
  name: string;
  blob: Blob;
  /** Whether it is the text that the user has typed in the box. */
  isDraft?: boolean;
  /** Something to tell the user along with the outcome. */
  remark?: string | undefined;
}

/** A text box of "Check my output". */
export type CheckBox = "myBoard" | "myOutput";

/** Every message to a session's worker after the first. */
export type Request =
  | (Command & Pick<Open, "remark">)
  | Open
  /** Starts again with another document, or without one with the example. */
  | { type: "restore"; snapshot: Snapshot | null }
  /** Reads a file of grids for "Check my output". */
  | { type: "readOutput"; box: CheckBox; name: string; blob: Blob }
  | { type: "visible"; visible: boolean };

export type Report =
  /** An event, with the request that caused it if one did. */
  | (Event & { cause?: Request })
  /** What a new session holds, and why not the snapshot if that was refused. */
  | { type: "started"; events: Event[]; saved: SavedState; refusal: string | null }
  | { type: "output"; box: CheckBox; text: string }
  | { type: "download"; name: string; blob: Blob }
  | { type: "status"; status: Status }
  /** It comes before the events of the request that caused it. */
  | { type: "snapshot"; saved: SavedState; cause?: Request | undefined }
  /** There is a change, whose snapshot will follow. */
  | { type: "snapshotDue" }
  | { type: "noSnapshot"; reason: string }
  /** The worker is of no more use. */
  | { type: "crash"; reason: string };
