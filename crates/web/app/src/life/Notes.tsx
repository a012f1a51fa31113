import { Activity } from "lucide-react";

import { send } from "../state/engines";
import { useSession } from "../state/store";

/** The file's own words about the pattern, and what becomes of it. */
export function Notes() {
  const [about, fate] = [useSession("about"), useSession("fate")];
  return (
    <section className="notes" aria-label="This pattern">
      <div className="row spread">
        <h2>{about?.author ?? "This pattern"}</h2>
        <button className="button small" onClick={() => send({ type: "analyse" })}>
          <Activity size={14} /> Analyse
        </button>
      </div>
      {!!about?.comments.length && <p className="comments">{about.comments.join("\n")}</p>}
      <output aria-label="Analysis">{fate}</output>
    </section>
  );
}
