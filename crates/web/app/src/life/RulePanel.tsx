import { dismissAbout } from "../state/actions";
import { send } from "../state/engines";
import { useSession } from "../state/store";
import { LiveField } from "../ui/LiveField";
import { TransitionEditor } from "./TransitionEditor";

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
      {about?.transitions && <TransitionEditor transitions={about.transitions} />}
      <p className="hint">
        Type a name, or a rule of any family: B36/S23, B3/S2-i34q, B2o/S2m34H, B3/S23|B2/S, W110,
        345/2/4 or R2,C0,S4-7,B5-6. Open a .rule file in Patterns.
      </p>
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
