/** What the page knows of one session, and how each request and report changes that. */

import type {
  About,
  Answer,
  CensusTable,
  Diagnosis,
  GalleryPattern,
  Input,
  NamedRule,
  Report,
  Request,
  Status,
  Verdict,
} from "../engine/protocol";
import type { Head } from "../storage/records";
import { retyped, type Typed } from "./typed";

export const STORAGE_IS_FULL = "the browser's storage is full";

export interface Notice {
  kind: "error" | "note";
  text: string;
  /** The request that it is about, or "input" if it is about the text in the box. */
  cause?: Request | { type: "input" } | undefined;
}

export interface Session {
  status: Status | null;
  notice: Notice | null;
  /** Why there is no engine, if it could not be started. */
  failure: string | null;

  /** The last input, which the box shows unless the user has changed its text to a draft. */
  input: Input | null;
  typed: Partial<Typed>;

  /** The document that is shown, once it has a record. */
  head: Head | null;
  /** Whether the engine has a change that its last snapshot lacks. */
  awaitsSnapshot: boolean;
  /** Why the work is not being stored. */
  storageFault: string | null;

  gallery: GalleryPattern[];
  rules: NamedRule[];
  about: About | null;
  symmetries: string[];
  verdict: Verdict | null;
  census: CensusTable | null;
  /** The share link that was last made. */
  link: { fragment: string; generation: string } | null;

  example: string;
  answers: Answer[];
  diagnosis: Diagnosis | null;
}

export const NEW_SESSION: Session = {
  status: null,
  notice: null,
  failure: null,
  input: null,
  typed: {},
  head: null,
  awaitsSnapshot: false,
  storageFault: null,
  gallery: [],
  rules: [],
  about: null,
  symmetries: [],
  verdict: null,
  census: null,
  link: null,
  example: "",
  answers: [],
  diagnosis: null,
};

type Kind = Request["type"];

/** The requests that the page makes by itself, or that only go on with a gesture. */
const INCIDENTAL: Kind[] = [
  "resize",
  "style",
  "visible",
  "point",
  "nudge",
  "drag",
  "takePen",
  "stamping",
  "markingUnknown",
  "outline",
];
const OF_THE_VIEW: Kind[] = ["pan", "zoom", "zoomToPart", "fit"];

export function isDeliberate({ type }: Request) {
  return !INCIDENTAL.includes(type);
}

/** Whether a notice still applies once the user has asked for something else. */
export function outlasts({ cause }: Notice, request: Request) {
  if (!isDeliberate(request)) return true;
  // A stroke is refused only for the view that it was made in.
  if (OF_THE_VIEW.includes(request.type)) return cause?.type !== "press";
  // An input is as wrong as before, until it is edited or replaced.
  return cause?.type === "input";
}

/** The reports that are for the browser, or for the page's other workers, change nothing here. */
export function reduce(session: Session, report: Report): Session {
  switch (report.type) {
    case "file":
    case "screenshot":
    case "download":
    case "copied":
    case "search":
    case "output":
    case "crash":
      return session;
    case "started": {
      // These events tell what the session holds, and not what the user has just done.
      const { status, typed, head, storageFault } = session;
      const started = report.events.reduce(reduce, NEW_SESSION);
      const notice = session.notice ?? started.notice;
      return { ...started, status, notice, typed, head, storageFault };
    }
    case "status":
      return { ...session, status: report.status };
    case "snapshot":
      return { ...session, awaitsSnapshot: false };
    case "snapshotDue":
      return { ...session, awaitsSnapshot: true };
    case "noSnapshot":
      return { ...session, awaitsSnapshot: true, storageFault: report.reason };
    case "error":
      return { ...session, notice: { kind: "error", text: report.text, cause: report.cause } };
    case "notes": {
      // The end of a search has no cause, and keeps what was remarked at its start.
      const text = [...remarks(report.cause ?? session.notice?.cause), ...report.notes].join("\n");
      return { ...session, notice: { kind: "note", text } };
    }
    case "input": {
      const { input, cause } = report;
      const text = [...remarks(cause), input.refusal?.text ?? []].flat().join("\n");
      const remark: Notice | null = text ? { kind: "note", text } : null;
      const notice: Notice | null = input.refusal
        ? { kind: "error", text, cause: { type: "input" } }
        : remark;
      // A puzzle's snapshot is its input. Life's holds its pattern, and not a text that was refused.
      const draft = session.about && input.refusal ? (input.text ?? null) : null;
      const typed = retyped(session.typed, { draft, watched: "" });
      return { ...session, input, typed, notice, diagnosis: null };
    }
    case "misplaced":
      // If it was typed into the box, it now leaves it.
      return report.cause?.type === "open" && report.cause.isDraft
        ? { ...session, typed: retyped(session.typed, { draft: null }) }
        : session;
    case "gallery":
      return {
        ...session,
        gallery: report.patterns,
        rules: report.rules,
        symmetries: report.symmetries,
      };
    case "pattern": {
      // A text that was loaded no longer describes the pattern. One that was refused may be mended.
      const input = session.input?.refusal ? session.input : null;
      const { about } = report;
      const isSameWorld = JSON.stringify(about.plan) === JSON.stringify(session.about?.plan);
      const typed = isSameWorld ? session.typed : retyped(session.typed, { isWorldEdited: false });
      const cause = report.cause ?? session.notice?.cause;
      const [text] = remarks(cause);
      const notice: Notice | null = text ? { kind: "note", text, cause } : null;
      return { ...session, about, input, typed, verdict: null, link: null, notice };
    }
    case "fate":
      return { ...session, verdict: report.verdict };
    case "census":
      return { ...session, census: report.table };
    case "diagnosis":
      return { ...session, diagnosis: report.diagnosis };
    case "link":
      return { ...session, link: { fragment: report.fragment, generation: report.generation } };
    case "example":
      return { ...session, example: report.text };
    case "answers":
      return { ...session, answers: report.answers };
  }
}

function remarks(cause: Notice["cause"]) {
  return cause && "remark" in cause && cause.remark ? [cause.remark] : [];
}
