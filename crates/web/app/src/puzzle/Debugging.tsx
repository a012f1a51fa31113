import type { SubmitEvent } from "react";

import type { Puzzle, Request } from "../engine/protocol";
import { send } from "../state/engines";
import { setTyped, useStatus, useTyped } from "../state/store";
import { NumberField } from "../ui/fields";
import { Findings, MyOutput, reviseQuestion } from "../ui/MyOutput";

/** The ways to find the bug in one's own solution. */
export function Debugging({ puzzle }: { puzzle: Puzzle }) {
  return (
    <>
      <MyAnswer />
      {puzzle === "octopus" && <MyOutput subject="octopus" />}
      <Findings />
      {puzzle === "bingo" && <OneBoard />}
    </>
  );
}

function ask(event: SubmitEvent, request: Request) {
  event.preventDefault();
  reviseQuestion({});
  send(request);
}

function MyAnswer() {
  const [answer, part] = [useTyped("myAnswer"), useTyped("myPart")];
  return (
    <form className="row ends" onSubmit={(event) => ask(event, { type: "explain", part, answer })}>
      <NumberField
        label="My answer was…"
        value={answer}
        onChange={(myAnswer) => reviseQuestion({ myAnswer })}
      />
      <select
        aria-label="For which part"
        value={part}
        onChange={({ target }) => reviseQuestion({ myPart: Number(target.value) })}
      >
        <option value={1}>Part 1</option>
        <option value={2}>Part 2</option>
      </select>
      <button className="button">Explain</button>
    </form>
  );
}

function OneBoard() {
  const board = useTyped("watched");
  const standing = useStatus((status) => status.board);

  function pin(board: string) {
    setTyped({ watched: board });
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
