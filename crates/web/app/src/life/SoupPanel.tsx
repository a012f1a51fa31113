import { Dices } from "lucide-react";

import { send } from "../state/engines";
import { state, update, useStore } from "../state/store";
import { Choice, NumberField, Switch } from "../ui/fields";
import { Slider } from "../ui/Slider";
import { SOUP_PLACES, soupOf, type SoupForm } from "./forms";

const MAX_U32 = 2 ** 32 - 1;

const change = (part: Partial<SoupForm>) => update({ soup: { ...state().soup, ...part } });

export function SoupPanel() {
  const { place, side, percent, seed, mirrored } = useStore((state) => state.soup);
  return (
    <form
      className="panel"
      onSubmit={(event) => {
        event.preventDefault();
        send({ type: "soup", soup: soupOf(state().soup) });
      }}
    >
      <Choice
        label="Fill"
        options={SOUP_PLACES}
        value={place}
        onChange={(place) => change({ place })}
      />
      <label className="field">
        <span>Density: {percent}%</span>
        <Slider min={1} max={99} value={percent} onSlide={(percent) => change({ percent })} />
      </label>
      <div className="row even">
        <NumberField
          label="Side"
          min={1}
          max={MAX_U32}
          value={side}
          onChange={(side) => change({ side })}
        />
        <NumberField
          label="Seed"
          min={0}
          max={MAX_U32}
          value={seed}
          onChange={(seed) => change({ seed })}
        />
      </div>
      <Switch
        label="Mirror the quarters"
        value={mirrored}
        onChange={(mirrored) => change({ mirrored })}
      />
      <div className="row even">
        <button className="button">Use this seed</button>
        <button
          className="button primary"
          onClick={() => change({ seed: Math.floor(Math.random() * 1e6) })}
        >
          <Dices size={16} /> New soup
        </button>
      </div>
      <p className="hint">A bounded world is filled whole. The same seed gives the same soup.</p>
    </form>
  );
}
