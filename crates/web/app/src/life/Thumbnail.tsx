import type { Kind } from "../engine/protocol";

/** The least cells across a thumbnail, so that a small pattern looks small. */
const LEAST_SIDE = 6;

export function Thumbnail({ cells }: { cells: Kind["cells"] }) {
  const width = cells.reduce((most, [x]) => Math.max(most, x + 1), 1);
  const height = cells.reduce((most, [, y]) => Math.max(most, y + 1), 1);
  const margin = Math.max(0, LEAST_SIDE - height) / 2;
  return (
    <svg className="thumbnail" viewBox={`0 ${-margin} ${width} ${height + 2 * margin}`} aria-hidden>
      <path d={cells.map(([x, y]) => `M${x + 0.2} ${y + 0.2}h.5v.5h-.5z`).join("")} />
    </svg>
  );
}
