import { FolderOpen } from "lucide-react";

import { openFile, openText } from "../state/actions";
import { state, updateSession, useSession } from "../state/store";

interface Props {
  label: string;
  placeholder: string;
  rows: number;
  verb: string;
}

/** Takes an input that is pasted, typed or picked. A paste needs no further click. */
export function InputBox({ label, placeholder, rows, verb }: Props) {
  const draft = useSession("draft");
  return (
    <div className="stack">
      <textarea
        aria-label={label}
        placeholder={placeholder}
        rows={rows}
        wrap="off"
        spellCheck={false}
        value={draft}
        onFocus={({ target }) => target.select()}
        onChange={({ target, nativeEvent }) => {
          updateSession(state().subject, { draft: target.value });
          if ((nativeEvent as InputEvent).inputType === "insertFromPaste") openText(target.value);
        }}
      />
      <div className="row even">
        <label className="button">
          <FolderOpen size={16} /> Open a file
          <input
            type="file"
            onChange={({ target }) => {
              if (target.files?.[0]) openFile(target.files[0]);
              // So that the same file can be picked again.
              target.value = "";
            }}
          />
        </label>
        <button className="button primary" disabled={!draft} onClick={() => openText(draft)}>
          {verb}
        </button>
      </div>
    </div>
  );
}
