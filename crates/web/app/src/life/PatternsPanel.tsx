import type { Exhibit } from "../engine/protocol";
import { send } from "../state/engines";
import { useSession } from "../state/store";
import { InputBox } from "../ui/InputBox";
import { Notes } from "./Notes";

export function PatternsPanel() {
  const [exhibits, about] = [useSession("exhibits"), useSession("about")];
  return (
    <div className="panel">
      <InputBox
        label="Pattern"
        placeholder={"Paste or drop a pattern anywhere:\nRLE, macrocell, plaintext, apgcode…"}
        rows={2}
        verb="Load"
      />
      <Notes />
      <div className="gallery" role="group" aria-label="Gallery">
        {exhibits.map((exhibit) => (
          <button
            key={exhibit.name}
            title={exhibit.about}
            aria-current={exhibit.title === about?.name}
            onClick={() => send({ type: "classic", name: exhibit.name })}
          >
            <Thumbnail cells={exhibit.cells} />
            {exhibit.title}
          </button>
        ))}
      </div>
    </div>
  );
}

/** The least cells across a thumbnail, so that a small pattern looks small. */
const LEAST_SIDE = 6;

function Thumbnail({ cells }: { cells: Exhibit["cells"] }) {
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
