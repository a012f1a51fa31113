import { X } from "lucide-react";
import { useEffect, useRef } from "react";

import { SHORTCUTS } from "./input/keys";
import { update, useStore } from "./state/store";
import { IconButton } from "./ui/IconButton";

const close = () => update({ helping: false });

export function Help() {
  const helping = useStore((state) => state.helping);
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => (helping ? dialog.current?.showModal() : dialog.current?.close()), [helping]);
  return (
    <dialog ref={dialog} aria-label="Keys" closedby="any" onClose={close}>
      <div className="row spread">
        <h2>Keys</h2>
        <IconButton icon={X} label="Close" onClick={close} />
      </div>
      <dl className="shortcuts">
        {SHORTCUTS.map(({ shown, help }) => (
          <div key={help}>
            <dt>
              {shown.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{help}</dd>
          </div>
        ))}
      </dl>
    </dialog>
  );
}
