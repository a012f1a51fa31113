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
  Snapshot,
  Status,
  Verdict,
} from "../engine/protocol";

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
  draft: string | null;

  /** The engine's state, to store and to start again from. */
  snapshot: Snapshot | null;
  /** Whether the engine has a change that the snapshot lacks. */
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
  /** What is typed in a puzzle's forms. */
  myAnswer: string;
  myPart: number;
  myOutput: string;
  watched: string;
}

export const NEW_SESSION: Session = {
  status: null,
  notice: null,
  failure: null,
  input: null,
  draft: null,
  snapshot: null,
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
  myAnswer: "",
  myPart: 1,
  myOutput: "",
  watched: "",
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
    case "crash":
      return session;
    case "started": {
      // These events tell what the session holds, and not what the user has just done.
      const started = report.events.reduce(reduce, session);
      const notice = session.notice ?? started.notice;
      return { ...started, notice, draft: session.draft, awaitsSnapshot: false };
    }
    case "status":
      return { ...session, status: report.status };
    case "snapshot":
      return { ...session, snapshot: report.snapshot, awaitsSnapshot: false };
    case "noSnapshot":
      return { ...session, storageFault: report.reason };
    case "error":
      return { ...session, notice: { kind: "error", text: report.text, cause: report.cause } };
    case "notes":
      return { ...session, notice: { kind: "note", text: report.notes.join("\n") } };
    case "input": {
      const { input } = report;
      const notice: Notice | null = input.refusal
        ? { kind: "error", text: input.refusal.text, cause: { type: "input" } }
        : null;
      // A puzzle's snapshot is its input.
      const awaitsSnapshot = session.awaitsSnapshot || session.about === null;
      return {
        ...session,
        input,
        draft: null,
        notice,
        awaitsSnapshot,
        diagnosis: null,
        watched: "",
      };
    }
    case "misplaced":
      // If it was put into the box, it now leaves it.
      return report.cause?.type === "open" && report.cause.isDraft
        ? { ...session, draft: null }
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
      const changed = { about: report.about, verdict: null, link: null, awaitsSnapshot: true };
      return { ...session, ...changed, input, notice: null };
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
