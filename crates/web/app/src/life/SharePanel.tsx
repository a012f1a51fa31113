import { Check, Copy, Download, Link } from "lucide-react";
import { useRef, useState } from "react";

import { dismiss, showError } from "../state/actions";
import { send } from "../state/engines";
import { useSession } from "../state/store";
import { IconButton } from "../ui/IconButton";

export function SharePanel() {
  const link = useSession("link");
  return (
    <div className="panel">
      <section className="stack">
        <h2>Link</h2>
        <p className="hint">
          The link itself holds one generation, its rule and its world. Nothing is uploaded.
        </p>
        <button className="button primary" onClick={() => send({ type: "share" })}>
          <Link size={16} /> Make a link
        </button>
        {link && (
          <>
            <Address key={link.fragment} href={new URL(`#${link.fragment}`, location.href).href} />
            <p className="hint">This link holds generation {link.generation}.</p>
          </>
        )}
      </section>
      <section className="stack">
        <h2>File</h2>
        <p className="hint">Every Life program reads RLE. Macrocell suits vast patterns.</p>
        <div className="row even">
          <button className="button" onClick={() => send({ type: "save", format: "rle" })}>
            <Download size={16} /> RLE
          </button>
          <button className="button" onClick={() => send({ type: "save", format: "mc" })}>
            <Download size={16} /> Macrocell
          </button>
        </div>
      </section>
    </div>
  );
}

function Address({ href }: { href: string }) {
  const [copied, setCopied] = useState(false);
  const field = useRef<HTMLInputElement>(null);

  async function copy() {
    try {
      await navigator.clipboard.writeText(href);
      dismiss();
      setCopied(true);
    } catch {
      showError("The browser did not let the page copy the link. It is selected, for you to copy.");
      field.current?.focus();
    }
  }

  return (
    <div className="row">
      <input
        ref={field}
        type="text"
        aria-label="Link"
        readOnly
        value={href}
        onFocus={({ target }) => target.select()}
      />
      <IconButton
        icon={copied ? Check : Copy}
        label={copied ? "Copied" : "Copy"}
        onClick={() => void copy()}
      />
    </div>
  );
}
