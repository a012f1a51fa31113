import { Header } from "./Header";
import { Help } from "./Help";
import { Caption } from "./life/Caption";
import { Panels } from "./life/Panels";
import { Tools } from "./life/Tools";
import { PuzzleCaption, PuzzlePanel } from "./puzzle/Puzzle";
import { Notice } from "./stage/Notice";
import { Stage } from "./stage/Stage";
import { Timeline } from "./stage/Timeline";
import { Transport } from "./stage/Transport";
import { Zoom } from "./stage/Zoom";
import { useStore } from "./state/store";

export function App() {
  const subject = useStore((state) => state.subject);
  const isLife = subject === "life";
  return (
    <div className="app" data-subject={subject}>
      <Header />
      <main key={subject}>
        <div className="strip">
          {isLife ? <Caption /> : <PuzzleCaption puzzle={subject} />}
          <div className="toolbar">
            {isLife && <Tools />}
            <Zoom />
          </div>
        </div>
        <div className="view">
          <Stage subject={subject} />
          <Notice />
        </div>
        <div className="deck">
          <Timeline />
          <Transport />
        </div>
      </main>
      {isLife ? <Panels /> : <PuzzlePanel puzzle={subject} />}
      <Help />
    </div>
  );
}
