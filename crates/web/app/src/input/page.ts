/** What the whole page answers to: its address, keys, pastes and drops, and being left. */

import type { CheckBox } from "../engine/protocol";
import { openFiles, openText } from "../state/actions";
import { followAddress } from "../state/address";
import { ownCopy, trustClipboard } from "../state/clipboard";
import { hasUnstoredWork } from "../state/documents";
import { fillCheckBox, retry, send } from "../state/engines";
import { IS_EMBEDDED, state } from "../state/store";
import { followSystemStyle } from "../state/theme";
import { isTextField, onClick, onKey } from "./keys";
import { guardDoubleTap } from "./taps";

/** Marks what is dragged from within the page, such as text that is being moved in the box. */
const OWN_DRAG = "application/x-life-own";

/** Where the user last pointed or put the focus. A paste goes by that, as a drop goes by its target. */
let lastTouched: EventTarget | null = null;

export function listenToPage() {
  followSystemStyle();
  followAddress();
  addEventListener("keydown", onKey);
  addEventListener("click", guardDoubleTap, { capture: true });
  addEventListener("click", onClick, { capture: true });
  addEventListener("online", retry);
  if (IS_EMBEDDED) return;
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, ({ target }) => (lastTouched = target));
  }
  for (const type of ["blur", "copy", "cut"]) addEventListener(type, trustClipboard);
  addEventListener("paste", onPaste);
  addEventListener("dragstart", (event) => event.dataTransfer?.setData(OWN_DRAG, "yes"));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (event.dataTransfer?.types.includes(OWN_DRAG)) return;
    receive(event, event.dataTransfer, true, checkBoxAt(event.target));
  });
  addEventListener("beforeunload", (event) => {
    if (hasUnstoredWork() || state().searching) event.preventDefault();
  });
}

/** A text field keeps a paste of text, unless it declines it as being a whole new input. */
function onPaste(event: ClipboardEvent) {
  const isForField = isTextField(event.target) && !event.defaultPrevented;
  const own = state().subject === "life" && !isForField && ownCopy();
  if (own) openText(own);
  else receive(event, event.clipboardData, !isForField, checkBoxAt(lastTouched, "[open]"));
}

/** Opens a file, or else text if that is wanted, as an input or into a box of "Check my output". */
function receive(event: Event, data: DataTransfer | null, wantsText: boolean, box?: CheckBox) {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  // A spreadsheet copies its cells both as text and as a picture.
  if (data && file && !(text && file.type.startsWith("image/"))) {
    if (box) send({ type: "readOutput", box, name: file.name, blob: file });
    else openFiles(data.files);
  } else if (text && wantsText) {
    if (box) fillCheckBox(state().subject, box, text);
    else openText(text);
  } else return;
  event.preventDefault();
}

/** The box of "Check my output" that a paste or a drop on an element is for, if that section is in this state. */
function checkBoxAt(target: EventTarget | null, sectionState = ""): CheckBox | undefined {
  if (!isIn(`.my-output${sectionState}`, target)) return undefined;
  const { subject, sessions } = state();
  const lacksBoard = subject === "life" && !sessions.life.typed.myBoard;
  const isBoard = isIn(".my-board", target) || (lacksBoard && !isIn(".numbered", target));
  return isBoard ? "myBoard" : "myOutput";
}

function isIn(selector: string, target: EventTarget | null) {
  return target instanceof Element && target.isConnected && target.closest(selector) !== null;
}
