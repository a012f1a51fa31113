/** Ties the store to the workers: one for each tab, started when it is first needed. */

import { Connection } from "../engine/connection";
import { loadModule } from "../engine/module";
import type { CheckBox, Report, Request, Subject } from "../engine/protocol";
import { download, workOffline } from "./browser";
import { startCensus, stopCensus } from "./census";
import { receiveCopy } from "./clipboard";
import { documents } from "./documents";
import { isDeliberate, outlasts, reduce } from "./session";
import { IS_EMBEDDED, state, update, updateSession, useStore } from "./store";
import { retyped, UNTYPED } from "./typed";

const INPUTS: Record<Subject, string> = {
  life: "a file of Life",
  octopus: "an octopus grid",
  bingo: "a bingo input",
};

const connections = new Map<Subject, Connection>();
/** How often each engine has crashed since the user last asked anything of it. */
const crashes = new Map<Subject, number>();

export function connection(subject = state().subject) {
  return connections.get(subject) ?? connect(subject);
}

/** Asks something of the session that is shown. */
export function send(request: Request) {
  sendTo(state().subject, request);
}

export function sendTo(subject: Subject, request: Request) {
  const { notice } = state().sessions[subject];
  if (notice && !outlasts(notice, request)) updateSession(subject, { notice: null });
  if (isDeliberate(request)) crashes.delete(subject);
  connection(subject).send(request);
}

/** Puts a text into a box of "Check my output", and checks it unless Life's other box is empty. */
export function fillCheckBox(subject: Subject, box: CheckBox, text: string) {
  const typed = retyped(state().sessions[subject].typed, { [box]: text });
  updateSession(subject, { typed });
  if (subject !== "life" || (typed.myBoard && typed.myOutput)) checkOutput(subject);
}

export function checkOutput(subject: Subject) {
  const typed = { ...UNTYPED, ...state().sessions[subject].typed };
  const { myBoard: board, myEdges: edges, myGenerations: generations, myOutput: output } = typed;
  updateSession(subject, { diagnosis: null });
  if (subject !== "life") sendTo(subject, { type: "check", output });
  else sendTo(subject, { type: "checkLife", exercise: { board, edges, generations, output } });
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
  settingsOf(subject).forEach((setting) => made.send(setting));
  Promise.all([loadModule(), documents(subject).resume()])
    .then(([module, snapshot]) => {
      made.start({ module, subject, snapshot }, (report) => receive(subject, report));
      if (!IS_EMBEDDED) workOffline();
    })
    .catch((error: unknown) => {
      updateSession(subject, { failure: error instanceof Error ? error.message : String(error) });
    });
  return made;
}

function reconnect(subject: Subject) {
  const old = connection(subject);
  if (subject === "life") stopCensus();
  old.close();
  old.canvas.replaceWith(connect(subject).canvas);
}

function receive(subject: Subject, report: Report) {
  documents(subject).receive(report);
  updateSession(subject, reduce(state().sessions[subject], report));
  if (report.type === "download") download(report.name, report.blob);
  receiveCopy(report);
  if (report.type === "output") fillCheckBox(subject, report.box, report.text);
  if (report.type === "crash") recover(subject, report.reason);
  if (report.type === "search") {
    void startCensus(report.plan, (batch) => connection(subject).send({ type: "tally", batch }));
  }
  if (report.type === "started") {
    const board = state().sessions[subject].typed.watched;
    if (board) connection(subject).send({ type: "board", board });
  }
  if (report.type === "misplaced" && report.cause?.type === "open") {
    const moved = `That is ${INPUTS[report.subject]}, so it has opened in this tab.`;
    const remark = [moved, report.cause.remark ?? []].flat().join("\n");
    update({ subject: report.subject });
    send({ ...report.cause, isDraft: false, remark });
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
  if (count === 2) documents(subject).abandon(reason);
  reconnect(subject);
}

/** What an engine must know of the store. */
function settingsOf(subject: Subject, { dark, calm, tool, panel } = state()): Request[] {
  const ofLife: Request[] = [
    { type: "stamping", on: tool === "select" },
    { type: "markingUnknown", on: tool === "unknown" },
    { type: "outline", on: panel === "Identify" },
  ];
  return [{ type: "style", dark, calm }, ...(subject === "life" ? ofLife : [])];
}

useStore.subscribe((now, before) => {
  for (const [subject, to] of connections) {
    const known = settingsOf(subject, before).map((setting) => JSON.stringify(setting));
    for (const setting of settingsOf(subject, now)) {
      if (!known.includes(JSON.stringify(setting))) to.send(setting);
    }
  }
});
