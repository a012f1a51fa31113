import { useEffect, useRef } from "react";

import type { CheckBox, Edges, Subject } from "../engine/protocol";
import { checkOutput } from "../state/engines";
import { setTyped, state, updateSession, useSession, useTyped } from "../state/store";
import type { Typed } from "../state/typed";
import { Choice, NumberField } from "./fields";
import { hasLines, NumberedText } from "./NumberedText";

const EDGES: Edges[] = ["Dead", "Wrapped"];

/** Changes the question, so the verdict on the old one goes. */
export function reviseQuestion(part: Partial<Typed>) {
  setTyped(part);
  updateSession(state().subject, { diagnosis: null });
}

/** The page gives it whatever is dropped on it, or is pasted while it is in use. */
export function MyOutput({ subject }: { subject: Subject }) {
  const [board, output] = [useTyped("myBoard"), useTyped("myOutput")];
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if ((board || output) && details.current) details.current.open = true;
  }, [board, output]);

  return (
    <details ref={details} className="my-output">
      <summary>Check my output</summary>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          checkOutput(subject);
        }}
      >
        {subject === "life" && <MyBoard />}
        <Grids
          box="myOutput"
          label="My output"
          placeholder={"Paste or drop the grids that your\nsolution prints, one for each step."}
        />
        <button className="button">Check</button>
      </form>
    </details>
  );
}

/** What a Life program was given. A puzzle has its input in the box above. */
function MyBoard() {
  const [edges, generations] = [useTyped("myEdges"), useTyped("myGenerations")];
  return (
    <>
      <div className="my-board">
        <Grids
          box="myBoard"
          label="My board"
          placeholder={"Paste or drop the matrix that your\nLife program starts from."}
        />
      </div>
      <div className="row even">
        <Choice
          label="Edges"
          options={EDGES}
          value={edges}
          onChange={(myEdges) => reviseQuestion({ myEdges })}
        />
        <NumberField
          label="Generations"
          value={generations}
          onChange={(myGenerations) => reviseQuestion({ myGenerations })}
        />
      </div>
    </>
  );
}

function Grids({ box, label, placeholder }: { box: CheckBox; label: string; placeholder: string }) {
  const [text, diagnosis] = [useTyped(box), useSession("diagnosis")];
  return (
    <NumberedText
      aria-label={label}
      placeholder={placeholder}
      rows={5}
      value={text}
      mark={box === "myOutput" && diagnosis ? diagnosis : undefined}
      // Grids replace the last ones, and only a single line is put into them.
      onPaste={(event) => hasLines(event) && event.preventDefault()}
      onChange={({ target }) => reviseQuestion({ [box]: target.value })}
    />
  );
}

export function Findings() {
  const diagnosis = useSession("diagnosis");
  if (!diagnosis) return null;
  return (
    <section
      key={diagnosis.verdict}
      ref={reveal}
      className="stack"
      role="status"
      aria-label="Diagnosis"
    >
      <p className={diagnosis.isRight ? "fate right" : "fate wrong"}>{diagnosis.verdict}</p>
      {diagnosis.mistakes.map(([cause, remedy]) => (
        <p key={cause}>
          {cause} <span className="hint">To mend it, {remedy}</span>
        </p>
      ))}
      <p className="hint">{diagnosis.advice.join(" ")}</p>
    </section>
  );
}

function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}
