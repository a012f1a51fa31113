import { Header } from "./Header";
import { Help } from "./Help";
import { Caption } from "./life/Caption";
import { Panels } from "./life/Panels";
import { ToolOptions } from "./life/ToolOptions";
import { Tools } from "./life/Tools";
import { PuzzleCaption, PuzzlePanel } from "./puzzle/Puzzle";
import { Notice, StorageWarning } from "./stage/Notice";
import { ScaleBar } from "./stage/ScaleBar";
import { Stage } from "./stage/Stage";
import { Timeline } from "./stage/Timeline";
import { Transport } from "./stage/Transport";
import { Zoom } from "./stage/Zoom";
import { useStore } from "./state/store";

export function App() {
  const subject = useStore((state) => state.subject);
  const isLife = subject === "life";
  // A puzzle's picture is of the last good input, and must not pass for one that was refused.
  const isStale = useStore(({ sessions }) => !isLife && !!sessions[subject].input?.refusal);
  return (
    <div className="app" data-subject={subject}>
      <Header />
      <main key={subject} data-stale={isStale}>
        <StorageWarning />
        <div className="strip">
          {isLife ? <Caption /> : <PuzzleCaption puzzle={subject} />}
          <div className="toolbar">
            {isLife && <Tools />}
            <Zoom />
          </div>
        </div>
        {isLife && <ToolOptions />}
        <div className="view">
          <Stage subject={subject} />
          {subject !== "bingo" && <ScaleBar />}
          <Notice />
        </div>
        <div className="deck">
          <Timeline />
          <Transport />
        </div>
      </main>
      {isLife ? <Panels /> : <PuzzlePanel key={`${subject} panel`} puzzle={subject} />}
      <Help />
    </div>
  );
}
