/** Ties the store to the workers: one for each tab, started when it is first needed. */

import { Connection } from "../engine/connection";
import { loadModule } from "../engine/module";
import type { Report, Request, Subject } from "../engine/protocol";
import { autosave } from "./autosave";
import { isDeliberate, outlasts, reduce } from "./session";
import { state, update, updateSession, useStore } from "./store";

const connections = new Map<Subject, Connection>();
/** How often each engine has crashed since the user last asked anything of it. */
const crashes = new Map<Subject, number>();

export function connection(subject = state().subject) {
  return connections.get(subject) ?? connect(subject);
}

/** Asks something of the session that is shown. */
export function send(request: Request) {
  const { subject, sessions } = state();
  const { notice } = sessions[subject];
  if (notice && !outlasts(notice, request)) updateSession(subject, { notice: null });
  if (isDeliberate(request)) crashes.delete(subject);
  connection().send(request);
}

/** Tries again to start each engine that could not be. */
export function retry() {
  for (const subject of connections.keys()) {
    if (state().sessions[subject].failure === null) continue;
    crashes.delete(subject);
    updateSession(subject, { failure: null });
    reconnect(subject);
  }
}

function connect(subject: Subject) {
  const made = new Connection();
  connections.set(subject, made);
  sendStyle(made);
  Promise.all([loadModule(), autosave(subject).restored])
    .then(([module]) => {
      const { snapshot } = state().sessions[subject];
      made.start({ module, subject, snapshot }, (report) => receive(subject, report));
    })
    .catch((error: unknown) => {
      updateSession(subject, { failure: error instanceof Error ? error.message : String(error) });
    });
  return made;
}

function reconnect(subject: Subject) {
  const old = connection(subject);
  old.close();
  old.canvas.replaceWith(connect(subject).canvas);
}

function receive(subject: Subject, report: Report) {
  if (report.type === "file") {
    download(report.name, report.text);
  } else if (report.type === "crash") {
    recover(subject, report.reason);
  } else {
    updateSession(subject, reduce(state().sessions[subject], report));
  }
  if (report.type === "started" && report.refusal !== null) giveUpWork(subject, report.refusal);
  if (report.type === "misplaced" && report.cause?.type === "open") {
    update({ subject: report.subject });
    send({ ...report.cause, isDraft: false });
  }
}

/** Starts again from the last snapshot. If that crashes too it starts without, and then gives up. */
function recover(subject: Subject, reason: string) {
  const count = (crashes.get(subject) ?? 0) + 1;
  crashes.set(subject, count);
  if (count > 2) {
    connection(subject).close();
    updateSession(subject, { failure: `The engine keeps stopping (${reason}).` });
    return;
  }
  const text = `The engine stopped (${reason}), and has started again with your work.`;
  updateSession(subject, { notice: { kind: "error", text } });
  if (count === 2 && state().sessions[subject].snapshot) giveUpWork(subject, reason);
  reconnect(subject);
}

function giveUpWork(subject: Subject, reason: string) {
  autosave(subject).abandon();
  const text = `Your stored work could not be opened (${reason}), and is left as it is.`;
  updateSession(subject, { notice: { kind: "error", text } });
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
