import { Lock } from "lucide-react";

import type { Answer, Puzzle } from "../engine/protocol";
import { goTo } from "../state/actions";
import { useSession } from "../state/store";
import { InputBox } from "../ui/InputBox";

const PUZZLES = {
  octopus: { title: "Dumbo Octopus", day: 11 },
  bingo: { title: "Giant Squid", day: 4 },
};

export function PuzzleCaption({ puzzle }: { puzzle: Puzzle }) {
  const source = useSession("source");
  return (
    <div className="caption">
      <h1>{PUZZLES[puzzle].title}</h1>
      <span className="chip">{source}</span>
    </div>
  );
}

export function PuzzlePanel({ puzzle }: { puzzle: Puzzle }) {
  const [answers, example] = [useSession("answers"), useSession("example")];
  return (
    <aside>
      <div className="panel">
        <div className="answers">
          <Part number={1} answer={answers[0]} />
          <Part number={2} answer={answers[1]} />
        </div>
        <div className="stack">
          <h2>Your input for Advent of Code 2021, day {PUZZLES[puzzle].day}</h2>
          <InputBox label="Puzzle input" placeholder={example} rows={11} verb="Solve" />
        </div>
        <p className="hint row">
          <Lock size={14} /> It never leaves this page.
        </p>
      </div>
    </aside>
  );
}

function Part({ number, answer }: { number: number; answer: Answer | undefined }) {
  const step = answer?.step;
  return (
    <section className="answer">
      <h2>Part {number}</h2>
      <output aria-label={`Part ${number}`}>{answer?.value ?? "…"}</output>
      <p className="hint">{answer?.detail}</p>
      {step && (
        <button
          className="button small"
          aria-label={`Show part ${number}`}
          onClick={() => goTo(step)}
        >
          Show
        </button>
      )}
    </section>
  );
}
