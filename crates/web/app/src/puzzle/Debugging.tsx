import type { SubmitEvent } from "react";

import type { Puzzle, Request } from "../engine/protocol";
import { send } from "../state/engines";
import { updateSession, useSession, useStatus } from "../state/store";
import { NumberField } from "../ui/fields";

/** The ways to find the bug in one's own solution. */
export function Debugging({ puzzle }: { puzzle: Puzzle }) {
  function ask(event: SubmitEvent, request: Request) {
    event.preventDefault();
    updateSession(puzzle, { diagnosis: null });
    send(request);
  }

  return (
    <>
      <MyAnswer puzzle={puzzle} ask={ask} />
      {puzzle === "octopus" && <MyOutput ask={ask} />}
      <Findings />
      {puzzle === "bingo" && <OneBoard />}
    </>
  );
}

interface Question {
  ask: (event: SubmitEvent, request: Request) => void;
}

function MyAnswer({ puzzle, ask }: Question & { puzzle: Puzzle }) {
  const [answer, part] = [useSession("myAnswer"), useSession("myPart")];
  return (
    <form className="row ends" onSubmit={(event) => ask(event, { type: "explain", part, answer })}>
      <NumberField
        label="My answer was…"
        value={answer}
        onChange={(myAnswer) => updateSession(puzzle, { myAnswer })}
      />
      <select
        aria-label="For which part"
        value={part}
        onChange={({ target }) => updateSession(puzzle, { myPart: Number(target.value) })}
      >
        <option value={1}>Part 1</option>
        <option value={2}>Part 2</option>
      </select>
      <button className="button">Explain</button>
    </form>
  );
}

function MyOutput({ ask }: Question) {
  const output = useSession("myOutput");
  return (
    <details>
      <summary>Check my output</summary>
      <form className="stack" onSubmit={(event) => ask(event, { type: "check", output })}>
        <textarea
          className="output"
          aria-label="My output"
          placeholder="Paste the grids that your solution prints, one for each step."
          rows={5}
          wrap="off"
          spellCheck={false}
          value={output}
          onChange={({ target }) => updateSession("octopus", { myOutput: target.value })}
        />
        <button className="button">Check</button>
      </form>
    </details>
  );
}

function Findings() {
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
      <p className="fate">{diagnosis.verdict}</p>
      {diagnosis.mistakes.map(([cause, remedy]) => (
        <p key={cause}>
          {cause} <span className="hint">To mend it, {remedy}</span>
        </p>
      ))}
      <p className="hint">{diagnosis.advice.join(" ")}</p>
    </section>
  );
}

function OneBoard() {
  const board = useSession("watched");
  const standing = useStatus((status) => status.board);

  function pin(board: string) {
    updateSession("bingo", { watched: board });
    send({ type: "board", board });
  }

  return (
    <div className="stack">
      <NumberField label="Watch board" value={board} onChange={pin} />
      <p className="hint" data-testid="board">
        {standing ?? "Give a board's number, and go to any turn."}
      </p>
    </div>
  );
}

function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}
