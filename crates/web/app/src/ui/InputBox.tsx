import { FolderOpen } from "lucide-react";
import { useEffect, useRef } from "react";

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
  const [about, answers] = [useSession("about"), useSession("answers")];
  /** The box, if its last change was a paste. It gives the keys back once that has loaded. */
  const pastedInto = useRef<HTMLElement>(null);
  useEffect(() => {
    pastedInto.current?.blur();
    pastedInto.current = null;
  }, [about, answers]);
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
        onChange={({ target }) => updateSession(state().subject, { draft: target.value })}
        onInput={({ currentTarget, nativeEvent }) => {
          const isPaste = nativeEvent.inputType === "insertFromPaste";
          pastedInto.current = isPaste ? currentTarget : null;
          if (isPaste) openText(currentTarget.value);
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
