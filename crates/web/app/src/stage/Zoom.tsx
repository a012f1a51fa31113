import { Scan, ZoomIn, ZoomOut } from "lucide-react";

import { zoom } from "../state/actions";
import { send } from "../state/engines";
import { useStatus } from "../state/store";
import { IconButton } from "../ui/IconButton";

export function Zoom() {
  const following = useStatus((status) => status.following);
  return (
    <div className="group" role="group" aria-label="View">
      <IconButton icon={ZoomOut} label="Zoom out" keys="-" onClick={() => zoom(0.5)} />
      <IconButton icon={ZoomIn} label="Zoom in" keys="+" onClick={() => zoom(2)} />
      <IconButton
        icon={Scan}
        label="Fit and follow"
        keys="F"
        aria-pressed={following}
        onClick={() => send({ type: "fit" })}
      />
    </div>
  );
}
