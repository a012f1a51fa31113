import type { GalleryPattern } from "../engine/protocol";
import { load } from "../state/actions";
import { send } from "../state/engines";
import { useSession } from "../state/store";
import { Switch } from "../ui/fields";
import { InputBox } from "../ui/InputBox";
import { Notes } from "./Notes";

export function PatternsPanel() {
  const [gallery, about] = [useSession("gallery"), useSession("about")];
  return (
    <div className="panel">
      <InputBox
        label="Pattern"
        placeholder={"Paste or drop a pattern anywhere:\nRLE, macrocell, plaintext, apgcode…"}
        rows={2}
        verb="Load"
      />
      <Notes />
      <Switch
        label="Keep this world"
        hint="Load patterns into the world that is shown, and not onto the plane"
        value={about?.keepsWorld ?? false}
        onChange={(keep) => send({ type: "keepWorld", keep })}
      />
      <div className="gallery" role="group" aria-label="Gallery">
        {gallery.map((pattern) => (
          <button
            key={pattern.name}
            title={pattern.about}
            aria-current={pattern.title === about?.name}
            onClick={() => load({ type: "classic", name: pattern.name })}
          >
            <Thumbnail cells={pattern.cells} />
            {pattern.title}
          </button>
        ))}
      </div>
    </div>
  );
}

/** The least cells across a thumbnail, so that a small pattern looks small. */
const LEAST_SIDE = 6;

function Thumbnail({ cells }: { cells: GalleryPattern["cells"] }) {
  const width = 1 + Math.max(...cells.map(([x]) => x));
  const height = 1 + Math.max(...cells.map(([, y]) => y));
  const margin = Math.max(0, LEAST_SIDE - height) / 2;
  return (
    <svg viewBox={`0 ${-margin} ${width} ${height + 2 * margin}`} aria-hidden>
      {cells.map(([x, y]) => (
        <rect key={`${x},${y}`} x={x} y={y} width={0.88} height={0.88} rx={0.2} />
      ))}
    </svg>
  );
}
