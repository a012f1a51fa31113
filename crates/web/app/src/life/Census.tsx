import { LayoutGrid, Play, Search, Square } from "lucide-react";
import type { SubmitEvent } from "react";

import type { CensusForm, CensusTable, Find } from "../engine/protocol";
import { dismissAbout, load } from "../state/actions";
import { stopCensus } from "../state/census";
import { send } from "../state/engines";
import { setTyped, useSession, useStore, useTyped } from "../state/store";
import { NumberField } from "../ui/fields";
import { KindRow } from "./KindRow";

const openSoup = (seed: string, apgcode?: string) => load({ type: "openSoup", seed, apgcode });

export function Census() {
  const [form, searching] = [useTyped("census"), useStore((state) => state.searching)];
  const [symmetries, table] = [useSession("symmetries"), useSession("census")];

  function change(part: Partial<CensusForm>) {
    setTyped({ census: { ...form, ...part } });
    dismissAbout("census");
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const seed = form.seed || `${Math.random().toString(36).slice(2, 8)}_`;
    send({ type: "census", form: { ...form, seed } });
  }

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
      <button className="button" disabled={searching}>
        <Search size={16} /> Search soups
      </button>
      {table && <Table table={table} />}
    </form>
  );
}

function Table({ table: { summary, root, done, common, rare, longest } }: { table: CensusTable }) {
  const searching = useStore((state) => state.searching);
  return (
    <>
      <div className="stack">
        <div className="row even">
          <button type="button" className="button" disabled={!searching} onClick={stopCensus}>
            <Square size={16} /> Stop the search
          </button>
          <button
            type="button"
            className="button"
            disabled={searching || done === 1}
            onClick={() => send({ type: "resumeCensus" })}
          >
            <Play size={16} /> Go on
          </button>
        </div>
        <progress aria-label="Soups searched" value={done} />
        <p className="hint" data-testid="haul">
          {summary}
        </p>
        <p className="hint">Root: {root}</p>
        <button
          type="button"
          className="button"
          disabled={common.length === 0}
          onClick={() => load({ type: "sheet" })}
        >
          <LayoutGrid size={16} /> Show the finds as a sheet
        </button>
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
      <h2>{title}. Pick one to see it in its soup.</h2>
      <ul className="kinds" aria-label={title}>
        {finds.map((find) => (
          <KindRow
            key={find.kind.apgcode}
            kind={find.kind}
            detail={find[detail]}
            onClick={() => openSoup(find.seed, find.kind.apgcode)}
          />
        ))}
      </ul>
    </section>
  );
}
