import type { About, Arrangement } from "../engine/protocol";
import { send } from "../state/engines";

interface Half {
  legend: string;
  /** For each number of neighbours. */
  counts: Arrangement[][];
  survival: boolean;
}

export function TransitionEditor({
  transitions,
}: {
  transitions: NonNullable<About["transitions"]>;
}) {
  return (
    <>
      <Counts legend="Born with so many neighbours" counts={transitions.birth} survival={false} />
      <Counts legend="Survives with so many" counts={transitions.survival} survival />
      <details>
        <summary>Choose by how the neighbours lie</summary>
        <Letters legend="Births" counts={transitions.birth} survival={false} />
        <Letters legend="Survivals" counts={transitions.survival} survival />
      </details>
    </>
  );
}

function Counts({ legend, counts, survival }: Half) {
  const pressed = (all: Arrangement[]) =>
    all.every(({ lives }) => lives) || (all.some(({ lives }) => lives) && "mixed");
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div className="counts">
        {counts.map((all, count) => (
          <button
            key={count}
            aria-pressed={pressed(all)}
            onClick={() => send({ type: "toggle", survival, count, letter: undefined })}
          >
            {count}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

function Letters({ legend, counts, survival }: Half) {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div className="letters">
        {counts.flatMap((all, count) =>
          all.map(({ letter, cells, lives }) => (
            <button
              key={`${count}${letter ?? ""}`}
              aria-pressed={lives}
              onClick={() => send({ type: "toggle", survival, count, letter })}
            >
              <svg viewBox="0 0 3 3" aria-hidden>
                {cells.map((isAlive, at) => (
                  <rect
                    key={at}
                    x={at % 3}
                    y={Math.floor(at / 3)}
                    width={0.85}
                    height={0.85}
                    opacity={isAlive ? 1 : 0.15}
                  />
                ))}
              </svg>
              {count}
              {letter}
            </button>
          )),
        )}
      </div>
    </fieldset>
  );
}
