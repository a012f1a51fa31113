import { ChevronLeft, ChevronRight, X } from "lucide-react";

import { cancel, dismiss } from "../state/actions";
import { retry, send } from "../state/engines";
import { useSession, useStatus } from "../state/store";
import { IconButton } from "../ui/IconButton";

/** What lies over the picture: an error or a note, and the progress of a long task. */
export function Notice() {
  const notice = useSession("notice");
  return (
    <div className="notices">
      {notice && (
        <div className="notice" data-kind={notice.kind}>
          <pre role={notice.kind === "error" ? "alert" : "status"}>{notice.text}</pre>
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
      <Failure />
      <Matches />
      <Progress />
    </div>
  );
}

/** It stays for as long as the work is at risk. */
export function StorageWarning() {
  const fault = useSession("storageFault");
  if (fault === null) return null;
  return (
    <p className="warning" role="status">
      Your work will be lost when you leave: {fault}.
    </p>
  );
}

function Failure() {
  const failure = useSession("failure");
  if (failure === null) return null;
  return (
    <div className="notice" data-kind="error">
      <pre role="alert">{failure}</pre>
      <button className="button" onClick={retry}>
        Try again
      </button>
    </div>
  );
}

function Matches() {
  const matches = useStatus((status) => status.matches);
  if (!matches) return null;
  const go = (back: boolean) => () => send({ type: "nextMatch", back });
  return (
    <div className="matches">
      <output aria-label="Matches">{matches}</output>
      <IconButton icon={ChevronLeft} label="Previous match" keys="Shift+N" onClick={go(true)} />
      <IconButton icon={ChevronRight} label="Next match" keys="N" onClick={go(false)} />
      <IconButton icon={X} label="Hide the matches" keys="Esc" onClick={cancel} />
    </div>
  );
}

function Progress() {
  const task = useStatus((status) => status.task);
  if (!task) return null;
  return (
    <div className="task">
      <label className="row">
        {task.label}
        <progress value={task.done} />
      </label>
      <button className="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
