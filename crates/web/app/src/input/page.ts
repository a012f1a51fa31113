/** What the whole page answers to: its address, keys, pastes and drops. */

import { followAddress, openFile, openText } from "../state/actions";
import { followSystemStyle } from "../state/theme";
import { isTextField, onClick, onKey } from "./keys";

export function listenToPage() {
  followSystemStyle();
  followAddress();
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", onKey);
  addEventListener("click", onClick, { capture: true });
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

/** Opens a file from anywhere, and text from anywhere but a field. */
function receive(event: Event, data: DataTransfer | null) {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  // A spreadsheet copies its cells both as text and as a picture.
  if (file && !(text && file.type.startsWith("image/"))) openFile(file);
  else if (text && !isTextField(event.target)) openText(text);
  else return;
  event.preventDefault();
}
