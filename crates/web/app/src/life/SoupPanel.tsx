import { Dices } from "lucide-react";

import type { Soup } from "../engine/protocol";
import { dismissAbout, load } from "../state/actions";
import { setTyped, useTyped } from "../state/store";
import { Choice, NumberField, Switch } from "../ui/fields";
import { Slider } from "../ui/Slider";
import { Census } from "./Census";
import { SOUP_PLACES } from "./forms";
import { SoupToPicture } from "./SoupToPicture";

export function SoupPanel() {
  return (
    <div className="panel">
      <OneSoup />
      <SoupToPicture />
      <Census />
    </div>
  );
}

function OneSoup() {
  const soup = useTyped("soup");
  const { place, side, percent, seed, mirrored } = soup;

  function change(part: Partial<Soup>) {
    setTyped({ soup: { ...soup, ...part } });
    dismissAbout("soup");
  }

  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        load({ type: "soup", soup, world: undefined });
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
        <NumberField label="Side" value={side} onChange={(side) => change({ side })} />
        <NumberField label="Seed" value={seed} onChange={(seed) => change({ seed })} />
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
          onClick={() => change({ seed: String(Math.floor(Math.random() * 1e6)) })}
        >
          <Dices size={16} /> New soup
        </button>
      </div>
      <p className="hint">A bounded world is filled whole. The same seed gives the same soup.</p>
    </form>
  );
}
