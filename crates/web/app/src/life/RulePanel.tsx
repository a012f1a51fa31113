import { dismissAbout } from "../state/actions";
import { send } from "../state/engines";
import { useSession } from "../state/store";
import { LiveField } from "../ui/LiveField";

const setRule = (rule: string) => send({ type: "rule", rule });

export function RulePanel() {
  const [about, rules, notice] = [useSession("about"), useSession("rules"), useSession("notice")];
  return (
    <div className="panel">
      <label className="field">
        <span>Rule</span>
        <LiveField
          value={about?.rule ?? ""}
          refused={notice?.cause?.type === "rule" ? notice.cause.rule : null}
          onCommit={setRule}
          onRevise={() => dismissAbout("rule")}
        />
      </label>
      {about?.counts && (
        <>
          <Counts legend="Born with so many neighbours" counts={about.counts.birth} />
          <Counts legend="Survives with so many" counts={about.counts.survival} survival />
        </>
      )}
      <div className="rules" role="group" aria-label="Known rules">
        {rules.map(({ name, rule }) => (
          <button key={name} aria-current={rule === about?.rule} onClick={() => setRule(rule)}>
            {name} <small>{rule}</small>
          </button>
        ))}
      </div>
    </div>
  );
}

interface CountsProps {
  legend: string;
  counts: boolean[];
  survival?: boolean;
}

function Counts({ legend, counts, survival = false }: CountsProps) {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div className="counts">
        {counts.map((isOn, count) => (
          <button
            key={count}
            aria-pressed={isOn}
            onClick={() => send({ type: "toggleCount", survival, count })}
          >
            {count}
          </button>
        ))}
      </div>
    </fieldset>
  );
}
