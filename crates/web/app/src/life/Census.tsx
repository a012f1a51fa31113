import { Play, Square } from "lucide-react";
import type { SubmitEvent } from "react";

import type { CensusForm, CensusTable, Find } from "../engine/protocol";
import { dismissAbout, load } from "../state/actions";
import { stopCensus } from "../state/census";
import { send } from "../state/engines";
import { state, update, useSession, useStore } from "../state/store";
import { NumberField } from "../ui/fields";
import { KindRow } from "./KindRow";

function change(part: Partial<CensusForm>) {
  update({ census: { ...state().census, ...part } });
  dismissAbout("census");
}

function submit(event: SubmitEvent) {
  event.preventDefault();
  const { census } = state();
  const seed = census.seed || `${Math.random().toString(36).slice(2, 8)}_`;
  send({ type: "census", form: { ...census, seed } });
}

const openSoup = (seed: string) => load({ type: "openSoup", seed });

export function Census() {
  const [form, searching] = [
    useStore((state) => state.census),
    useStore((state) => state.searching),
  ];
  const [symmetries, table] = [useSession("symmetries"), useSession("census")];
  return (
    <form className="form" aria-label="Census" onSubmit={submit}>
      <div>
        <h2>Census</h2>
        <p className="hint">
          Runs many small soups in this rule, on every core, and counts what they leave.
        </p>
      </div>
      <div className="row even">
        <NumberField label="Soups" value={form.soups} onChange={(soups) => change({ soups })} />
        <label className="field">
          <span>Symmetry</span>
          <select
            value={form.symmetry}
            onChange={({ target }) => change({ symmetry: target.value })}
          >
            {symmetries.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label className="field">
          <span>Root</span>
          <input
            type="text"
            placeholder="random"
            autoCapitalize="off"
            value={form.seed}
            onChange={({ target }) => change({ seed: target.value })}
          />
        </label>
      </div>
      {searching ? (
        <button key="stop" type="button" className="button" onClick={stopCensus}>
          <Square size={16} /> Stop the search
        </button>
      ) : (
        <button className="button">
          <Play size={16} /> Search soups
        </button>
      )}
      {table && <Table table={table} />}
    </form>
  );
}

function Table({ table: { summary, done, common, rare, longest } }: { table: CensusTable }) {
  return (
    <>
      <div className="stack">
        <progress aria-label="Soups searched" value={done} />
        <p className="hint" data-testid="haul">
          {summary}
        </p>
      </div>
      <Finds title="Commonest" finds={common} detail="share" />
      <Finds title="Rare finds" finds={rare} detail="seed" />
      {longest.length > 0 && <Lives longest={longest} />}
    </>
  );
}

function Lives({ longest }: Pick<CensusTable, "longest">) {
  return (
    <section className="stack">
      <h2>Longest lives</h2>
      <ul className="kinds" aria-label="Longest lives">
        {longest.map(([generations, seed]) => (
          <li key={seed}>
            <button type="button" onClick={() => openSoup(seed)}>
              <span>{generations} generations</span> <small>{seed}</small>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Finds({
  title,
  finds,
  detail,
}: {
  title: string;
  finds: Find[];
  detail: "share" | "seed";
}) {
  if (finds.length === 0) return null;
  return (
    <section className="stack">
      <h2>{title}. Pick one to open its soup.</h2>
      <ul className="kinds" aria-label={title}>
        {finds.map((find) => (
          <KindRow
            key={find.kind.apgcode}
            kind={find.kind}
            detail={find[detail]}
            onClick={() => openSoup(find.seed)}
          />
        ))}
      </ul>
    </section>
  );
}
