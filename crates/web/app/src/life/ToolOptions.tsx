import {
  ClipboardPaste,
  Copy,
  Delete,
  FlipHorizontal2,
  FlipVertical2,
  RotateCw,
  Scissors,
  Search,
  SquareDashedMousePointer,
} from "lucide-react";

import { edit, pasteFromClipboard } from "../state/actions";
import { send } from "../state/engines";
import { inkOf, update, useSession, useStatus, useStore } from "../state/store";
import { IconButton } from "../ui/IconButton";

const TURNS = [
  { what: "turnRight", icon: RotateCw, label: "Turn", keys: ">" },
  { what: "flipX", icon: FlipVertical2, label: "Flip left and right", keys: "X" },
  { what: "flipY", icon: FlipHorizontal2, label: "Flip top and bottom", keys: "Y" },
] as const;

/** A second row of tools, for the one that is held. */
export function ToolOptions() {
  const tool = useStore((state) => state.tool);
  if (tool === "select") return <SelectionTools />;
  if (tool === "unknown") return <UnknownTools />;
  return tool === "draw" && <Pens />;
}

/** Each button keeps its place, so that a second tap cannot land on another. */
function SelectionTools() {
  const size = useStatus((status) => status.selection?.size);
  const isStamp = useStatus((status) => status.selection?.isStamp);
  return (
    <div className="options">
      <output aria-label="Selection">{size ?? "Drag to select"}</output>
      <div className="group" role="group" aria-label="Selection tools">
        {TURNS.map(({ what, ...look }) => (
          <IconButton key={what} onClick={() => edit(what)} {...look} />
        ))}
        <IconButton
          icon={SquareDashedMousePointer}
          label="Select all"
          keys="Ctrl+A"
          disabled={isStamp}
          onClick={() => edit("selectAll")}
        />
        <IconButton icon={Copy} label="Copy" keys="Ctrl+C" onClick={() => edit("copy")} />
        <IconButton
          icon={Scissors}
          label="Cut"
          keys="Ctrl+X"
          disabled={!size}
          onClick={() => edit("cut")}
        />
        <IconButton
          icon={ClipboardPaste}
          label="Paste"
          keys="Ctrl+V"
          onClick={() => void pasteFromClipboard()}
        />
        <IconButton
          icon={Delete}
          label="Delete"
          keys="Del"
          disabled={!size}
          onClick={() => edit("delete")}
        />
        <IconButton
          icon={Search}
          label="Find its like"
          keys="N"
          disabled={!size}
          onClick={() => send({ type: "findAlike" })}
        />
        <button
          className="button primary"
          title="Place the stamp (Enter)"
          disabled={!isStamp}
          onClick={() => edit("place")}
        >
          Place
        </button>
      </div>
    </div>
  );
}

function UnknownTools() {
  const count = useStatus((status) => status.unknown) ?? "0";
  return (
    <div className="options" role="group" aria-label="Unknown cells">
      <output aria-label="Unknown">{count} unknown</output>
      <button
        className="button"
        title="Mark the dead cells that touch a live or an unknown one"
        onClick={() => send({ type: "surround" })}
      >
        Surround
      </button>
      <IconButton
        icon={Delete}
        label="Unmark all"
        disabled={count === "0"}
        onClick={() => send({ type: "clearUnknown" })}
      />
      <button
        className="button primary"
        title="Choose the unknown cells that make a still life"
        disabled={count === "0"}
        onClick={() => send({ type: "complete" })}
      >
        Complete
      </button>
    </div>
  );
}

function Pens() {
  const [states, ink] = [useSession("about")?.states ?? [], useStore(inkOf)];
  if (states.length === 0) return null;
  return (
    <div className="options">
      <output aria-label="Pen">{states[ink - 1]?.name}</output>
      <div className="pens" role="radiogroup" aria-label="Pens">
        {states.map(({ name, colour }, index) => (
          <label key={name} title={name} style={{ background: colour }}>
            <input
              type="radio"
              name="pen"
              aria-label={name}
              checked={index + 1 === ink}
              onChange={() => update({ pen: index + 1 })}
            />
          </label>
        ))}
      </div>
    </div>
  );
}
