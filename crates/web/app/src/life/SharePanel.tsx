import { Check, Copy, Download, Link } from "lucide-react";
import { useState } from "react";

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
  const copy = () => void navigator.clipboard.writeText(href).then(() => setCopied(true));
  return (
    <div className="row">
      <input
        type="text"
        aria-label="Link"
        readOnly
        value={href}
        onFocus={({ target }) => target.select()}
      />
      {isSecureContext && (
        <IconButton
          icon={copied ? Check : Copy}
          label={copied ? "Copied" : "Copy"}
          onClick={copy}
        />
      )}
    </div>
  );
}
