import { Eraser, Hand, Pencil, Redo2, SquareDashed, Trash, Undo2 } from "lucide-react";

import { pickTool } from "../state/actions";
import { send } from "../state/engines";
import { useStatus, useStore } from "../state/store";
import { IconButton } from "../ui/IconButton";

const TOOLS = [
  { tool: "pan", icon: Hand, label: "Hand", keys: "H" },
  { tool: "select", icon: SquareDashed, label: "Select", keys: "S" },
  { tool: "draw", icon: Pencil, label: "Draw", keys: "D" },
  { tool: "erase", icon: Eraser, label: "Erase", keys: "E" },
] as const;

export function Tools() {
  const held = useStore((state) => state.tool);
  const canUndo = useStatus((status) => status.canUndo);
  const canRedo = useStatus((status) => status.canRedo);
  return (
    <>
      <div className="group" role="group" aria-label="Tool">
        {TOOLS.map(({ tool, ...look }) => (
          <IconButton
            key={tool}
            aria-pressed={tool === held}
            onClick={() => pickTool(tool)}
            {...look}
          />
        ))}
      </div>
      <div className="group" role="group" aria-label="Edit">
        <IconButton
          icon={Undo2}
          label="Undo"
          keys="Ctrl+Z"
          disabled={!canUndo}
          onClick={() => send({ type: "undo" })}
        />
        <IconButton
          icon={Redo2}
          label="Redo"
          keys="Ctrl+Y"
          disabled={!canRedo}
          onClick={() => send({ type: "redo" })}
        />
        <IconButton
          icon={Trash}
          label="Clear"
          onClick={() => {
            send({ type: "clear" });
            pickTool("draw");
          }}
        />
      </div>
    </>
  );
}
