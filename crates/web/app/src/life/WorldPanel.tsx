import type { SubmitEvent } from "react";

import { send } from "../state/engines";
import { state, update, useStore } from "../state/store";
import { Choice, NumberField, Switch } from "../ui/fields";
import { planOf, SHAPES, soupOf, SURFACES, type WorldForm, type WorldKind } from "./forms";
import { ShapeEditor } from "./ShapeEditor";
import { WORLDS } from "./worlds";

const change = (part: Partial<WorldForm>) => update({ world: { ...state().world, ...part } });
const pick = (kind: WorldKind) => change({ kind, wrap: kind === "Hexagon" });

export function WorldPanel() {
  const form = useStore((state) => state.world);
  const isShape = planOf(form).kind !== "grid";
  const choice = { value: form.kind, picture, onChange: pick };
  return (
    <form className="panel" onSubmit={apply}>
      <Choice<WorldKind> label="Surfaces" options={SURFACES} {...choice} />
      <Choice<WorldKind> label="Shapes" options={SHAPES} {...choice} />
      <p className="hint">{WORLDS[form.kind].about}</p>
      <Sizes form={form} />
      {isShape && (
        <Switch label="Wrap the edges" value={form.wrap} onChange={(wrap) => change({ wrap })} />
      )}
      <div className="row even pinned">
        <button className="button">Move pattern in</button>
        <button className="button primary" name="soup">
          Fill with a soup
        </button>
      </div>
    </form>
  );
}

function apply(event: SubmitEvent) {
  event.preventDefault();
  const world = planOf(state().world);
  if (event.nativeEvent.submitter?.getAttribute("name") === "soup") {
    send({ type: "soup", soup: { ...soupOf(state().soup), world } });
  } else {
    send({ type: "world", world });
  }
}

function picture(kind: WorldKind) {
  return (
    <svg viewBox="0 0 24 24" aria-hidden>
      <path d={WORLDS[kind].path} />
    </svg>
  );
}

function Sizes({ form }: { form: WorldForm }) {
  const field = (label: string, key: "width" | "height" | "size" | "tileSide", max = 2e9) => (
    <NumberField
      label={label}
      min={1}
      max={max}
      value={form[key]}
      onChange={(value) => change({ [key]: value })}
    />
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
            value={form.suffix}
            onChange={({ target }) => change({ suffix: target.value })}
          />
        </label>
      );
    case "tiles":
      return (
        <div className="row editor">
          <ShapeEditor tiles={form.tiles} onChange={(tiles) => change({ tiles })} />
          {field("Tile side", "tileSide", 200)}
        </div>
      );
  }
}
