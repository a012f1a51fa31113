import { X } from "lucide-react";

import { cancel, dismiss } from "../state/actions";
import { retry } from "../state/engines";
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
