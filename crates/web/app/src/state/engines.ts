/** Ties the store to the workers: one for each tab, started when it is first needed. */

import { Connection } from "../engine/connection";
import type { About, Report, Request, Subject } from "../engine/protocol";
import { reduce } from "./session";
import { state, updateSession, useStore } from "./store";

const connections = new Map<Subject, Connection>();

export function connection(subject = state().subject) {
  return connections.get(subject) ?? connect(subject);
}

/** Asks something of the session that is shown. */
export function send(request: Request) {
  connection().send(request);
}

function connect(subject: Subject) {
  const made = new Connection(subject, (report) => hear(subject, report));
  connections.set(subject, made);
  sendStyle(made);
  return made;
}

function hear(subject: Subject, report: Report) {
  if (report.type === "file") {
    download(report.name, report.text);
    return;
  }
  if (report.type === "pattern") forgetLink(report.about);
  const session = state().sessions[subject];
  if (report.type === "crash") {
    const broken = connection(subject);
    broken.close();
    // One that never ran would only fail again.
    if (session.status) broken.canvas.replaceWith(connect(subject).canvas);
  }
  updateSession(subject, reduce(session, report));
}

/** Takes a share link out of the address once the pattern is no longer the link's. */
function forgetLink({ isLinked, canUndo, canRedo }: About) {
  const isOpening = !canUndo && !canRedo;
  if (isLinked || isOpening || !location.hash || state().subject !== "life") return;
  history.replaceState(null, "", location.pathname);
}

function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function sendStyle(to: Connection) {
  to.send({ type: "style", dark: state().dark, calm: state().calm });
}

useStore.subscribe((now, before) => {
  if (now.dark !== before.dark || now.calm !== before.calm) connections.forEach(sendStyle);
});
