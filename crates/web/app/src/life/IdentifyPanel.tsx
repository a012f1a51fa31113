import { Activity } from "lucide-react";

import type { Verdict } from "../engine/protocol";
import { focus, pickTool } from "../state/actions";
import { send } from "../state/engines";
import { update, useSession, useStatus } from "../state/store";
import { Findings, MyOutput } from "../ui/MyOutput";
import { KindRow } from "./KindRow";

export function IdentifyPanel() {
  const verdict = useSession("verdict");
  return (
    <div className="panel" role="region" aria-label="Identify" tabIndex={0}>
      <Maps />
      {verdict ? (
        <Facts verdict={verdict} />
      ) : (
        <>
          <p className="hint">
            An analysis proves what this pattern is, or what it leaves in the end. A small pattern
            gets a short one by itself.
          </p>
          <button className="button primary" onClick={() => send({ type: "analyse" })}>
            <Activity size={16} /> Analyse
          </button>
        </>
      )}
      <p className="hint">
        In a paused picture of two states and up to 50,000 cells, the objects are outlined and
        named.
      </p>
      <Searches />
      <MyOutput subject="life" />
      <Findings />
    </div>
  );
}

function Maps() {
  const map = useStatus((status) => status.map);
  function toggle(kind: "Heat" | "Period") {
    pickTool("pan");
    send({ type: "map", kind: kind === map?.kind ? undefined : kind });
  }

  return (
    <div className="stack">
      <div className="row even">
        {(["Heat", "Period"] as const).map((kind) => (
          <button
            key={kind}
            className="button"
            aria-pressed={kind === map?.kind}
            onClick={() => toggle(kind)}
          >
            {kind} map
          </button>
        ))}
      </div>
      {map && (
        <p className="hint" data-testid="legend">
          {map.legend
            .map(([value, cells]) =>
              map.kind === "Heat"
                ? `${value} ${value === "1" ? "change" : "changes"}: ${cells}`
                : `Period ${value}: ${cells}`,
            )
            .join(" · ")}
        </p>
      )}
    </div>
  );
}

function Searches() {
  function take(tool: "select" | "unknown") {
    pickTool(tool);
    update({ sheetOpen: false });
    focus("picture");
  }

  return (
    <details>
      <summary>Search</summary>
      <div className="stack">
        <button className="button" onClick={() => send({ type: "parent" })}>
          Find a parent
        </button>
        <p className="hint">
          What becomes this generation? A step back from the start asks that too.
        </p>
        <button className="button" onClick={() => take("unknown")}>
          Mark unknown cells
        </button>
        <p className="hint">
          Draw part of a still life, and mark the cells that a search may choose to complete it.
        </p>
        <button className="button" onClick={() => take("select")}>
          Select an object
        </button>
        <p className="hint">The magnifier then finds its like, in every orientation and phase.</p>
      </div>
    </details>
  );
}

function Facts({ verdict: { fate, facts, ash, world } }: { verdict: Verdict }) {
  return (
    <>
      <section className="stack" aria-label="Analysis">
        <output className="fate">{fate}</output>
        {world && (
          <p className="hint">This holds in the world {world}. On the plane it may differ.</p>
        )}
        <dl className="facts">
          {facts.map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </section>
      {ash.length > 0 && (
        <section className="stack">
          <h2>What it leaves. Pick a row to go to each in turn.</h2>
          <ul className="kinds" aria-label="Ash">
            {ash.map((kind) => (
              <KindRow
                key={kind.apgcode}
                kind={kind}
                onClick={() => send({ type: "find", apgcode: kind.apgcode })}
              />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
