import { send } from "../state/engines";
import { useSession } from "../state/store";
import { Switch } from "../ui/fields";
import { InputBox } from "../ui/InputBox";
import { Gallery } from "./Gallery";
import { Notes } from "./Notes";
import { Tour } from "./Tour";

export function PatternsPanel() {
  const about = useSession("about");
  return (
    <div className="panel">
      <InputBox
        label="Pattern"
        placeholder={"Paste or drop a pattern anywhere:\nRLE, macrocell, plaintext, apgcode…"}
        rows={2}
        verb="Load"
      />
      <Tour />
      <Notes />
      <Switch
        label="Keep this world"
        hint="Load patterns into the world that is shown, and not onto the plane"
        value={about?.keepsWorld ?? false}
        onChange={(keep) => send({ type: "keepWorld", keep })}
      />
      <Gallery />
    </div>
  );
}
