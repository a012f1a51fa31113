import { Pause, Play, SkipBack, StepBack, StepForward } from "lucide-react";

import { dismissAbout, stepBack, togglePlay } from "../state/actions";
import { send } from "../state/engines";
import { useSession, useStatus } from "../state/store";
import { IconButton } from "../ui/IconButton";
import { LiveField } from "../ui/LiveField";
import { Slider } from "../ui/Slider";
import { describeSpeed, LAST_NOTCH, notchOf, speedAt } from "./speeds";

export function Transport() {
  return (
    <div className="transport">
      <Readout />
      <Buttons />
      <Speed />
    </div>
  );
}

/** The step, which can be typed over, and the counts. */
function Readout() {
  const status = useStatus((status) => status);
  const notice = useSession("notice");
  return (
    <div className="readout">
      <label title="Type a number, such as 1e6 or 2^20, to go there (G)">
        <span>{status?.noun}</span>
        <LiveField
          id="step"
          value={status?.step ?? ""}
          refused={notice?.cause?.type === "goTo" ? notice.cause.step : null}
          onCommit={(step) => send({ type: "goTo", step })}
          onRevise={() => dismissAbout("goTo")}
        />
      </label>
      <p data-testid="counts">
        {status?.news ? <mark>{status.news}</mark> : status?.counts.join(" · ")}
      </p>
    </div>
  );
}

function Buttons() {
  const playing = useStatus((status) => status.playing);
  return (
    <div className="buttons" role="group" aria-label="Playback">
      <IconButton
        icon={SkipBack}
        label="Back to the start"
        keys="Home"
        onClick={() => send({ type: "scrub", to: 0 })}
      />
      <IconButton icon={StepBack} label="Step back" keys="," onClick={() => stepBack()} />
      <IconButton
        icon={playing ? Pause : Play}
        label={playing ? "Pause" : "Play"}
        keys="Space"
        className="play"
        onClick={togglePlay}
      />
      <IconButton
        icon={StepForward}
        label="Step forward"
        keys="."
        onClick={() => send({ type: "forward" })}
      />
    </div>
  );
}

function Speed() {
  const speed = useStatus((status) => status.speed) ?? 1;
  return (
    <div className="speed">
      <Slider
        aria-label="Speed"
        aria-valuetext={describeSpeed(speed)}
        max={LAST_NOTCH}
        value={notchOf(speed)}
        onSlide={(notch) => send({ type: "speed", speed: speedAt(notch) })}
      />
      <span>{describeSpeed(speed)}</span>
    </div>
  );
}
