import { ExternalLink } from "lucide-react";

import { Notice } from "./stage/Notice";
import { Stage } from "./stage/Stage";
import { Transport } from "./stage/Transport";
import { Zoom } from "./stage/Zoom";
import { useSession } from "./state/store";

/** The player alone, for a frame on another page. It shows the share link in its address. */
export function Embed() {
  const about = useSession("about");
  return (
    <main className="embed" data-stale={!about?.link}>
      <div className="strip">
        <div className="caption">
          <h1>{about?.link ? (about.name ?? "Untitled") : "Life"}</h1>
        </div>
        <div className="toolbar">
          <Zoom />
          <a
            className="icon"
            href={location.pathname + location.hash}
            target="_blank"
            aria-label="Open in the workbench"
            title="Open in the workbench"
          >
            <ExternalLink size={18} />
          </a>
        </div>
      </div>
      <div className="view">
        <Stage subject="life" />
        <Notice />
      </div>
      <div className="deck">
        <Transport />
      </div>
    </main>
  );
}
