import { Activity } from "lucide-react";
import { useEffect, useRef } from "react";

import { send } from "../state/engines";
import { useSession } from "../state/store";

/** The file's own words about the pattern, and what becomes of it. */
export function Notes() {
  const [about, fate] = [useSession("about"), useSession("fate")];
  const words = useRef<HTMLDivElement>(null);
  useEffect(() => {
    words.current?.scrollTo(0, 0);
  }, [about, fate]);
  return (
    <section className="notes" aria-label="This pattern">
      <div className="row spread">
        <h2>{about?.author ?? "This pattern"}</h2>
        <button className="button small" onClick={() => send({ type: "analyse" })}>
          <Activity size={14} /> Analyse
        </button>
      </div>
      {/* Its height is fixed, so that the gallery below never moves. */}
      <div ref={words} className="words">
        <output aria-label="Analysis">{fate}</output>
        <p>{about?.comments.join("\n")}</p>
      </div>
    </section>
  );
}
