import { send } from "../state/engines";
import { useSession } from "../state/store";
import { LiveField } from "../ui/LiveField";
import { toggleCount } from "./forms";

const KNOWN_RULES = {
  Life: "B3/S23",
  HighLife: "B36/S23",
  "Day & Night": "B3678/S34678",
  Seeds: "B2/S",
  Maze: "B3/S12345",
  Coral: "B3/S45678",
  Diamoeba: "B35678/S5678",
  Anneal: "B4678/S35678",
};
const COUNTS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const setRule = (rule: string) => send({ type: "rule", rule });

export function RulePanel() {
  const rule = useSession("about")?.rule ?? "";
  return (
    <div className="panel">
      <label className="field">
        <span>Rule</span>
        <LiveField value={rule} onEnter={setRule} />
      </label>
      <Counts legend="Born with so many neighbours" half="B" rule={rule} />
      <Counts legend="Survives with so many" half="S" rule={rule} />
      <div className="rules" role="group" aria-label="Known rules">
        {Object.entries(KNOWN_RULES).map(([name, known]) => (
          <button key={name} aria-current={known === rule} onClick={() => setRule(known)}>
            {name} <small>{known}</small>
          </button>
        ))}
      </div>
    </div>
  );
}

function Counts({ legend, half, rule }: { legend: string; half: "B" | "S"; rule: string }) {
  const digits = rule.split("/").find((part) => part.startsWith(half)) ?? "";
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div className="counts">
        {COUNTS.map((count) => (
          <button
            key={count}
            aria-pressed={digits.includes(String(count))}
            onClick={() => setRule(toggleCount(rule, half, count))}
          >
            {count}
          </button>
        ))}
      </div>
    </fieldset>
  );
}
