import type { Track } from "../engine/protocol";
import { send } from "../state/engines";
import { useStatus } from "../state/store";
import { Slider } from "../ui/Slider";

/** A longer track is scrubbed in this many equal parts. */
const MAX_NOTCHES = 1000;

export function Timeline() {
  const status = useStatus((status) => status);
  if (!status) return <div className="timeline" />;
  const { first, last, length, logarithmic, place, chart } = status.track;
  const notches = Math.max(1, Math.min(length, MAX_NOTCHES));
  return (
    <div className="timeline">
      <span>{first}</span>
      <div className="track">
        <Chart lines={chart} />
        <Slider
          aria-label="Timeline"
          aria-valuetext={`${status.noun} ${status.step}`}
          max={notches}
          value={Math.round(place * notches)}
          onSlide={(notch) => send({ type: "scrub", to: notch / notches })}
        />
      </div>
      <span>{logarithmic && "logarithmic scale"}</span>
      <span>{last}</span>
    </div>
  );
}

type Line = Track["chart"][number];

const plot = (line: Line) => line.map(([x, y]) => `${x},${1 - y}`).join(" ");

/** Only what was sampled is filled. A dashed line leads across each gap. */
function Chart({ lines }: { lines: Line[] }) {
  const start = lines[0]?.[0];
  if (!start) return null;
  // A track of one step is level from end to end.
  const drawn: Line[] = lines.flat().length > 1 ? lines : [[start, [1, start[1]]]];
  return (
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label="Population chart">
      {drawn.map((line, index) => {
        const [left, right] = [line[0]?.[0] ?? 0, line.at(-1)?.[0] ?? 0];
        const next = drawn[index + 1]?.[0];
        return (
          <g key={index}>
            <polygon points={plot([[left, 0], ...line, [right, 0]])} />
            <polyline points={plot(line)} />
            {next && <polyline className="gap" points={plot([...line.slice(-1), next])} />}
          </g>
        );
      })}
    </svg>
  );
}
