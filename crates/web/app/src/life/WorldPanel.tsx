import { useState, type SubmitEvent } from "react";

import type { WorldKind, WorldPlan } from "../engine/protocol";
import { dismissAbout, load } from "../state/actions";
import { state, update, useSession, useStore } from "../state/store";
import { Choice, NumberField, Switch } from "../ui/fields";
import { SHAPES, showing, SURFACES } from "./forms";
import { ShapeEditor } from "./ShapeEditor";
import { WORLDS } from "./worlds";

/** Shows the present world until the user edits the form, and again whenever that world changes. */
export function WorldPanel() {
  const [about, edited] = [useSession("about"), useStore((state) => state.world)];
  const [editedIn, setEditedIn] = useState<string | null>(null);
  if (editedIn !== null && editedIn !== about?.world) setEditedIn(null);
  const form = about && editedIn === null ? showing(edited, about.plan) : edited;

  function change(part: Partial<WorldPlan>) {
    update({ world: { ...form, ...part } });
    setEditedIn(about?.world ?? null);
    dismissAbout("world", "soup");
  }

  function apply(event: SubmitEvent) {
    event.preventDefault();
    const fills = event.nativeEvent.submitter?.getAttribute("name") === "soup";
    load(
      fills ? { type: "soup", soup: state().soup, world: form } : { type: "world", world: form },
    );
  }

  const choice = {
    value: form.kind,
    current: about?.plan.kind,
    picture,
    onChange: (kind: WorldKind) => change({ kind, wrap: kind === "Hexagon" }),
  };
  return (
    <form className="panel" onSubmit={apply}>
      <Choice label="Surfaces" options={SURFACES} {...choice} />
      <Choice label="Shapes" options={SHAPES} {...choice} />
      <p className="hint">{WORLDS[form.kind].about}</p>
      <Sizes form={form} onChange={change} />
      <div className="stack pinned">
        {SHAPES.includes(form.kind) && (
          <Switch label="Wrap the edges" value={form.wrap} onChange={(wrap) => change({ wrap })} />
        )}
        <div className="row even">
          <button className="button">Move pattern in</button>
          <button className="button primary" name="soup">
            Fill with a soup
          </button>
        </div>
      </div>
    </form>
  );
}

function picture(kind: WorldKind) {
  return (
    <svg viewBox="0 0 24 24" aria-hidden>
      <path d={WORLDS[kind].path} />
    </svg>
  );
}

interface SizesProps {
  form: WorldPlan;
  onChange: (part: Partial<WorldPlan>) => void;
}

function Sizes({ form, onChange }: SizesProps) {
  const field = (label: string, key: "width" | "height" | "size" | "tileSide") => (
    <NumberField label={label} value={form[key]} onChange={(value) => onChange({ [key]: value })} />
  );
  switch (WORLDS[form.kind].takes) {
    case "nothing":
      return null;
    case "size":
      return field("Size", "size");
    case "sides":
      return (
        <div className="row even">
          {field("Width", "width")}
          {field("Height", "height")}
        </div>
      );
    case "suffix":
      return (
        <label className="field">
          <span>Grid</span>
          <input
            type="text"
            value={form.grid}
            onChange={({ target }) => onChange({ grid: target.value })}
          />
        </label>
      );
    case "tiles":
      return (
        <div className="row editor">
          <ShapeEditor tiles={form.tiles} onChange={(tiles) => onChange({ tiles })} />
          {field("Tile side", "tileSide")}
        </div>
      );
  }
}
