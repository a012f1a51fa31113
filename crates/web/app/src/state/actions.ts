/** What a button, a key and a gesture may all do. */

import type { Pixel, Subject } from "../engine/protocol";
import { notchOf, speedAt } from "../stage/speeds";
import { connection, send } from "./engines";
import { currentStatus, state, update, updateSession, type Tool } from "./store";
import { rememberTheme } from "./theme";

export function visit(subject: Subject) {
  history.replaceState(null, "", subject === "life" ? location.pathname : `#${subject}`);
  update({ subject });
}

/** Goes where the address says: to a puzzle, or to the pattern in a share link. */
export function followAddress() {
  const fragment = location.hash.slice(1);
  const isPuzzle = fragment === "octopus" || fragment === "bingo";
  update({ subject: isPuzzle ? fragment : "life" });
  if (!isPuzzle && fragment && fragment !== "life") send({ type: "follow", fragment });
}

export function openFile(file: File) {
  send({ type: "open", name: file.name, blob: file });
}

/** Opens an input, or follows a share link. */
export function openText(text: string) {
  const fragment = /^(?:https?:\/\/[^\s#]*)?#(v\d+\.\S*)$/.exec(text.trim())?.[1];
  if (fragment) {
    visit("life");
    send({ type: "follow", fragment });
  } else {
    send({ type: "open", name: "pasted", blob: new Blob([text]) });
  }
}

export function goTo(step: string) {
  dismiss();
  send({ type: "goTo", step });
}

export function dismiss() {
  updateSession(state().subject, { notice: null });
}

export function cancel() {
  dismiss();
  send({ type: "cancel" });
}

export function togglePlay() {
  send({ type: currentStatus()?.playing ? "pause" : "play" });
}

export function changeSpeed(notches: number) {
  const status = currentStatus();
  if (status) send({ type: "speed", speed: speedAt(notchOf(status.speed) + notches) });
}

export function zoom(factor: number) {
  send({ type: "zoom", factor, at: connection().centre() });
}

export function pan(right: number, down: number) {
  const step = Math.min(...connection().centre()) / 3;
  send({ type: "pan", by: [right * step, down * step], glide: true });
}

export function pickTool(tool: Tool) {
  if (state().subject !== "life") return;
  update({ tool });
  if (tool === "pan") send({ type: "point", at: undefined });
  else movePen(connection().centre());
}

/** Puts the pen as near to a pixel as the canvas allows, and returns where that is. */
export function movePen([x, y]: Pixel) {
  const [middleX, middleY] = connection().centre();
  const within = (at: number, middle: number) => Math.max(0, Math.min(at, 2 * middle - 1));
  const pen: Pixel = [within(x, middleX), within(y, middleY)];
  update({ pen });
  send({ type: "point", at: pen });
  return pen;
}

export function setTheme(dark: boolean) {
  update({ dark });
  rememberTheme(dark);
}
