/** What a button, a key and a gesture may all do. */

import type { Edit, Request, Subject } from "../engine/protocol";
import { decodeImage, isImage } from "../input/image";
import { notchOf, speedAt } from "../stage/speeds";
import { expectCopy, readClipboard } from "./clipboard";
import { connection, send } from "./engines";
import {
  currentSession,
  IS_EMBEDDED,
  setTyped,
  showError,
  state,
  update,
  updateSession,
  type Panel,
  type Tool,
} from "./store";
import { rememberTheme } from "./theme";

/** The least CSS pixels to a cell at which a finger, and a mouse, can draw. */
const LEAST_CELL = { coarse: 24, fine: 5 };

export function visit(subject: Subject) {
  update({ subject });
}

/**
 * Replaces the pattern. The pen is put away, so that the next drag pans and does not draw.
 *
 * While the tool is Select, a pattern that is picked or opened becomes a stamp instead.
 */
export function load(request: Request) {
  const { subject, tool } = state();
  const isStamp =
    subject === "life" && tool === "select" && ["open", "classic"].includes(request.type);
  if (isStamp) {
    update({ sheetOpen: false });
    focus("picture");
  } else pickTool("pan");
  // On a phone these need the room that a panel takes from the picture.
  if (["word", "image", "sheet"].includes(request.type)) update({ sheetOpen: false });
  send(request);
}

export function edit(edit: Edit) {
  if (edit !== "copy" && state().tool !== "select") pickTool("select");
  if (edit === "copy" || edit === "cut") void expectCopy();
  send({ type: "edit", edit });
}

export async function pasteFromClipboard() {
  const text = await readClipboard();
  if (text !== null) openText(text);
}

export function focus(id: string) {
  document.getElementById(id)?.focus();
}

/** Opens all the rule files among these, and then the first other one. Images come last. */
export function openFiles([...files]: FileList) {
  const isRule = (file: File) => file.name.endsWith(".rule");
  const others = files.filter((file) => !isRule(file) && !isImage(file));
  const [first, ...rest] = [...others, ...files.filter(isImage)];
  for (const file of files.filter(isRule)) load({ type: "open", name: file.name, blob: file });
  if (!first) return;
  const names = rest.map(({ name }) => name).join(", ");
  const remark = names && `Only ${first.name} was opened, and not ${names}. Open one at a time.`;
  if (isImage(first)) void openImage(first, remark);
  else load({ type: "open", name: first.name, blob: first, remark });
}

/** Searches for a soup that turns into an image. */
export async function openImage(file: File, remark?: string) {
  const shown = () => [state().subject, state().sessions.life.about] as const;
  const [subject, about] = shown();
  const image = await decodeImage(file).catch(() => null);
  if (!image) {
    showError(`${file.name} cannot be read as an image.`);
    return;
  }
  // The user may have gone on to other work while a large one was decoded.
  if (shown()[0] !== subject || shown()[1] !== about) return;
  visit("life");
  load({ type: "image", name: file.name, image, remark });
}

/** Opens an input, or follows a share link. `isDraft` says that the text is the box's own. */
export function openText(text: string, isDraft = false) {
  const fragment = /^[(<"]?(?:https?:\/\/[^\s#]*)?#(v\d+\.\S*)$/.exec(text.trim())?.[1];
  if (fragment) {
    if (isDraft) setTyped({ draft: null });
    visit("life");
    load({ type: "follow", fragment });
  } else {
    const { input } = currentSession();
    // To a puzzle, no text under no name is its example.
    const name = text && (text === input?.text ? input.name : "pasted");
    load({ type: "open", name, blob: new Blob([text]), isDraft });
  }
}

/** Changes the text in the box. What was said about the old text no longer applies. */
export function editInput(text: string) {
  const { input, notice } = currentSession();
  setTyped({ draft: text === (input?.text ?? "") && !input?.refusal ? null : text });
  if (notice?.cause?.type === "input") dismiss();
}

/** Shows a panel of Life's. An error in the form of the one before goes with it. */
export function showPanel(panel: Panel, sheetOpen = true) {
  if (panel !== state().panel) dismissAbout("soup", "census", "world", "rule", "toggle");
  update({ panel, sheetOpen });
}

export function dismiss() {
  updateSession(state().subject, { notice: null });
}

/** Dismisses the notice if it is about one of these kinds of request. */
export function dismissAbout(...kinds: Request["type"][]) {
  const kind = currentSession().notice?.cause?.type;
  if (kinds.some((other) => other === kind)) dismiss();
}

export function cancel() {
  dismiss();
  send({ type: "cancel" });
  if (currentSession().status?.selection) edit("deselect");
}

/** From the start of Life's timeline, this searches for a parent. A key that is held stops there. */
export function stepBack({ repeat } = { repeat: false }) {
  const maySearch = state().subject === "life" && !IS_EMBEDDED && !repeat;
  send({ type: maySearch ? "earlier" : "back" });
}

/** Goes from one match to the next. If there are none yet, it finds those of the selection. */
export function findNext(back: boolean) {
  const { status } = currentSession();
  send(status?.matches && !status.selection ? { type: "nextMatch", back } : { type: "findAlike" });
}

export function togglePlay() {
  send({ type: currentSession().status?.playing ? "pause" : "play" });
}

export function changeSpeed(notches: number) {
  const { status } = currentSession();
  if (status) send({ type: "speed", speed: speedAt(notchOf(status.speed) + notches) });
}

export function zoom(factor: number) {
  send({ type: "zoom", factor, at: connection().centre() });
}

export function zoomToNearestPart() {
  send({ type: "zoomToPart", at: connection().centre(), reach: undefined });
}

export function pan(right: number, down: number) {
  const step = Math.min(...connection().centre()) / 3;
  send({ type: "pan", by: [right * step, down * step], glide: true });
}

export function pickTool(tool: Tool) {
  if (state().subject !== "life" || IS_EMBEDDED) return;
  update({ tool });
  const cell = matchMedia("(pointer: coarse)").matches ? LEAST_CELL.coarse : LEAST_CELL.fine;
  if (tool === "pan") send({ type: "point", at: undefined });
  else send({ type: "takePen", cell: cell * connection().ratio });
}

export function setTheme(dark: boolean) {
  update({ dark });
  rememberTheme(dark);
}
