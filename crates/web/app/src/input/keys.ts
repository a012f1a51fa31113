/** The keys, in one table that also makes the help. */

import type { Command, Edit } from "../engine/protocol";
import {
  cancel,
  changeSpeed,
  edit,
  findNext,
  focus,
  pan,
  pickTool,
  stepBack,
  togglePlay,
  zoom,
  zoomToNearestPart,
} from "../state/actions";
import { send } from "../state/engines";
import { IS_EMBEDDED, state, update, type Tool } from "../state/store";

interface Shortcut {
  shown: string;
  help: string;
  /** By `KeyboardEvent.key` in lower case, after `^` for Ctrl or ⌘, and then `⇧` for Shift. */
  keys: Partial<Record<string, (event: KeyboardEvent) => void>>;
  applies?: (name: string) => boolean;
}

const TAKES_SPACE = "button, summary, [type=checkbox], [type=file]";

const sends = (command: Command) => () => send(command);
/** A key that is held down edits only once, or it would soon fill the undo history. */
const edits = (what: Edit) => (event: KeyboardEvent) => {
  if (!event.repeat) edit(what);
  focus("picture");
};
const canEdit = () => state().subject === "life" && !IS_EMBEDDED;
/** A field that has lost the focus keeps its selected text, but the page's range is then collapsed. */
const hasSelectedText = () => getSelection()?.isCollapsed === false;
const isSelecting = () => canEdit() && state().tool === "select";
const rewind = sends({ type: "scrub", to: 0 });

export const SHORTCUTS: Shortcut[] = [
  { shown: "Space", help: "Play or pause", keys: { " ": togglePlay } },
  { shown: "B", help: "Play backwards", keys: { b: sends({ type: "playBackwards" }) } },
  {
    shown: ", .",
    help: "Step back, forward; before the start is a parent",
    keys: { ",": stepBack, ".": sends({ type: "forward" }) },
  },
  {
    shown: "[ ]",
    help: "Slower, faster",
    keys: { "[": () => changeSpeed(-1), "]": () => changeSpeed(1) },
  },
  { shown: "R Home", help: "Back to the start", keys: { r: rewind, home: rewind } },
  { shown: "G", help: "Go to a step", keys: { g: () => focus("step") } },
  {
    shown: "Esc",
    help: "Leave a field, drop a selection, or cancel a long run",
    keys: { escape: cancel },
  },
  {
    shown: "← ↑ ↓ →",
    help: "Pan",
    keys: {
      arrowleft: () => pan(-1, 0),
      arrowup: () => pan(0, -1),
      arrowdown: () => pan(0, 1),
      arrowright: () => pan(1, 0),
    },
  },
  {
    shown: "- +",
    help: "Zoom out, in",
    keys: { "-": () => zoom(0.5), "+": () => zoom(2), "=": () => zoom(2) },
  },
  { shown: "Z", help: "Zoom to the part nearest the middle", keys: { z: zoomToNearestPart } },
  {
    shown: "F",
    help: "Fit and follow; again, with escaping ships",
    keys: { f: sends({ type: "fit" }) },
  },
  {
    shown: "H S D E",
    help: "Hand, select, draw, erase",
    keys: {
      h: () => pickTool("pan"),
      s: () => takePen("select"),
      d: () => takePen("draw"),
      e: () => takePen("erase"),
    },
  },
  {
    shown: "U",
    help: "Mark unknown cells, to complete a still life",
    keys: { u: () => takePen("unknown") },
  },
  { shown: "Enter", help: "After D, E or U, draw; the arrows then move the pen", keys: {} },
  { shown: "Shift+→", help: "After S, select; the arrows then move the cells", keys: {} },
  {
    shown: "Ctrl+A Ctrl+C Ctrl+X",
    help: "Select all, copy, cut",
    keys: { "^a": edits("selectAll"), "^c": edits("copy"), "^x": edits("cut") },
    // Text that is selected on the page is the browser's to copy.
    applies: (name) => canEdit() && !(name === "^c" && hasSelectedText()),
  },
  {
    shown: "< > X Y Del",
    help: "Turn, flip or delete the selection",
    keys: {
      "<": edits("turnLeft"),
      ">": edits("turnRight"),
      x: edits("flipX"),
      y: edits("flipY"),
      delete: edits("delete"),
      backspace: edits("delete"),
    },
    applies: isSelecting,
  },
  {
    shown: "N Shift+N",
    help: "Find objects like the selection; the next, the one before",
    keys: { n: ({ shiftKey }) => findNext(shiftKey) },
    applies: canEdit,
  },
  {
    shown: "Ctrl+Z Ctrl+Y",
    help: "Undo, redo",
    keys: {
      "^z": sends({ type: "undo" }),
      "^⇧z": sends({ type: "redo" }),
      "^y": sends({ type: "redo" }),
    },
    applies: () => !IS_EMBEDDED,
  },
  { shown: "Ctrl+V", help: "Paste an input; after S, as a stamp that Enter places", keys: {} },
  { shown: "?", help: "These keys", keys: { "?": () => update({ helping: true }) } },
];

export function onKey(event: KeyboardEvent) {
  if (event.defaultPrevented || event.isComposing || state().helping) return;
  if (event.key === "Escape" && isTextField(event.target)) event.target.blur();
  if (belongsToControl(event) || belongsToBrowser(event)) return;
  const isChord = event.metaKey || (event.ctrlKey && !event.altKey);
  const name = (isChord ? (event.shiftKey ? "^⇧" : "^") : "") + event.key.toLowerCase();
  const act = SHORTCUTS.find(({ keys, applies }) => keys[name] && (applies?.(name) ?? true))?.keys[
    name
  ];
  if (!act) return;
  event.preventDefault();
  act(event);
}

/** The picture gets the focus, so that the arrows and Enter can draw at once. */
function takePen(tool: Tool) {
  if (state().subject !== "life") return;
  pickTool(tool);
  focus("picture");
}

/** ⌘Y opens the history. Alt opens menus, but some layouts need it or AltGr to type a bracket. */
function belongsToBrowser({ key, altKey, metaKey }: KeyboardEvent) {
  return altKey ? metaKey || !"[]".includes(key) : metaKey && key === "y";
}

/** A control that kept the focus after a pointer's click would take the next Space for itself. */
export function onClick({ target, detail }: MouseEvent) {
  if (detail > 0 && target instanceof Element) target.closest<HTMLElement>(TAKES_SPACE)?.blur();
}

export function isTextField(target: EventTarget | null): target is HTMLElement {
  return target instanceof Element && target.matches("textarea, [type=text]");
}

function belongsToControl({ target, key }: KeyboardEvent) {
  if (!(target instanceof Element)) return false;
  if (key === " " && target.matches(TAKES_SPACE)) return true;
  if (/^(Arrow|Home)/.test(key) && target.matches("input")) return true;
  return target.matches("select") || isTextField(target);
}
