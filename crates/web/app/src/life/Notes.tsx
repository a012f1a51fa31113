import { useEffect, useRef } from "react";

import { useSession } from "../state/store";

/** The file's own words about the pattern, and what becomes of it. */
export function Notes() {
  const [about, verdict] = [useSession("about"), useSession("verdict")];
  const words = useRef<HTMLDivElement>(null);
  useEffect(() => {
    words.current?.scrollTo(0, 0);
  }, [about]);
  return (
    <section className="notes" aria-label="This pattern">
      <h2>{about?.author ?? "This pattern"}</h2>
      {/* Its height is fixed, so that the gallery below never moves. */}
      <div ref={words} className="words" role="note" tabIndex={0}>
        <p>{about?.comments.join("\n")}</p>
        <output className="fate" aria-label="Fate">
          {verdict?.fate}
        </output>
      </div>
    </section>
  );
}
