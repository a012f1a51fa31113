import type { Track } from "../engine/protocol";
import { send } from "../state/engines";
import { useStatus } from "../state/store";
import { Slider } from "../ui/Slider";

/** A longer track is scrubbed in this many equal parts. */
const MAX_NOTCHES = 1000;

export function Timeline() {
  const status = useStatus((status) => status);
  if (!status) return <div className="timeline" />;
  const { first, last, length, place, chart } = status.track;
  const notches = Math.max(1, Math.min(length, MAX_NOTCHES));
  return (
    <div className="timeline">
      <span>{first}</span>
      <div className="track">
        <Chart points={chart} />
        <Slider
          aria-label="Timeline"
          aria-valuetext={`${status.noun} ${status.step}`}
          max={notches}
          value={Math.round(place * notches)}
          onSlide={(notch) => send({ type: "scrub", to: notch / notches })}
        />
      </div>
      <span>{last}</span>
    </div>
  );
}

function Chart({ points }: { points: Track["chart"] }) {
  const end = points.at(-1);
  if (!end) return null;
  const line = [...points, [1, end[1]] as const].map(([x, y]) => `${x},${1 - y}`).join(" ");
  return (
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label="Population chart">
      <polygon points={`0,1 ${line} 1,1`} />
      <polyline points={line} />
    </svg>
  );
}
