/** What the whole page answers to: its address, keys, pastes and drops, and being left. */

import { openFiles, openText } from "../state/actions";
import { followAddress } from "../state/address";
import { hasUnstoredWork } from "../state/autosave";
import { retry } from "../state/engines";
import { IS_EMBEDDED, state } from "../state/store";
import { followSystemStyle } from "../state/theme";
import { isTextField, onClick, onKey } from "./keys";

/** Marks what is dragged from within the page, such as text that is being moved in the box. */
const OWN_DRAG = "application/x-life-own";

export function listenToPage() {
  followSystemStyle();
  followAddress();
  addEventListener("keydown", onKey);
  addEventListener("click", onClick, { capture: true });
  addEventListener("online", retry);
  if (IS_EMBEDDED) return;
  addEventListener("paste", (event) => {
    receive(event, event.clipboardData, !isTextField(event.target));
  });
  addEventListener("dragstart", (event) => event.dataTransfer?.setData(OWN_DRAG, "yes"));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes(OWN_DRAG)) receive(event, event.dataTransfer, true);
  });
  addEventListener("beforeunload", (event) => {
    if (hasUnstoredWork() || state().searching) event.preventDefault();
  });
}

/** Opens a file, or else text if that is wanted. */
function receive(event: Event, data: DataTransfer | null, wantsText: boolean) {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  // A spreadsheet copies its cells both as text and as a picture.
  if (data && file && !(text && file.type.startsWith("image/"))) openFiles(data.files);
  else if (text && wantsText) openText(text);
  else return;
  event.preventDefault();
}
