/** What the page knows of one session, and how each report changes that. */

import type { About, Answer, Exhibit, Report, Status } from "../engine/protocol";

export interface Session {
  status: Status | null;
  notice: { kind: "error" | "note"; text: string } | null;
  /** What stands in the input box. */
  draft: string;

  exhibits: Exhibit[];
  about: About | null;
  fate: string | null;
  /** The share link that was last made. */
  link: { fragment: string; generation: string } | null;

  example: string;
  source: string;
  answers: Answer[];
}

export const NEW_SESSION: Session = {
  status: null,
  notice: null,
  draft: "",
  exhibits: [],
  about: null,
  fate: null,
  link: null,
  example: "",
  source: "",
  answers: [],
};

export function reduce(session: Session, report: Exclude<Report, { type: "file" }>): Session {
  switch (report.type) {
    case "status":
      return { ...session, status: report.status };
    case "error":
      return { ...session, notice: { kind: "error", text: report.text } };
    case "notes": {
      const text = report.notes.join("\n");
      return { ...session, notice: text ? { kind: "note", text } : null };
    }
    case "crash": {
      const text = session.status
        ? `The engine stopped, most likely for want of memory, and has started afresh (${report.cause}).`
        : `The engine could not start: it needs a browser with WebAssembly SIMD (${report.cause}).`;
      return { ...NEW_SESSION, draft: session.draft, notice: { kind: "error", text } };
    }
    case "gallery":
      return { ...session, exhibits: report.exhibits };
    case "pattern":
      return { ...session, about: report.about, fate: null, link: null };
    case "fate":
      return { ...session, fate: report.text };
    case "link":
      return { ...session, link: report };
    case "example":
      return { ...session, example: report.text };
    case "answers":
      return { ...session, source: report.source, answers: report.answers };
  }
}
