import { Check, Copy, Download, Link } from "lucide-react";
import { useRef, useState } from "react";

import type { Command } from "../engine/protocol";
import { dismiss, pickTool } from "../state/actions";
import { copy } from "../state/browser";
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
        {link && <Addresses key={link.fragment} {...link} />}
      </section>
      <section className="stack">
        <h2>Picture</h2>
        <p className="hint">
          The GIF is one seamless period, if the pattern has one. The PNG is what you see.
        </p>
        <div className="row even">
          <Save format="gif" label="GIF" />
          <Save format="png" label="PNG" />
        </div>
      </section>
      <section className="stack">
        <h2>File</h2>
        <p className="hint">Every Life program reads RLE. Macrocell suits vast patterns.</p>
        <div className="row even">
          <Save format="rle" label="RLE" />
          <Save format="mc" label="Macrocell" />
        </div>
      </section>
      <Labels />
    </div>
  );
}

function Labels() {
  const [text, setText] = useState("");
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        send({ type: "label", text });
      }}
    >
      <h2>Label</h2>
      <p className="hint">
        It goes under the selection, or else under the cells in view. Links and files keep it, and
        LifeViewer shows it too.
      </p>
      <div className="row ends">
        <input
          type="text"
          aria-label="Text of a label"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <button className="button" disabled={!text.trim()}>
          Add label
        </button>
      </div>
      <button type="button" className="button" onClick={() => send({ type: "removeLabel" })}>
        Remove the nearest label
      </button>
    </form>
  );
}

function Save({
  format,
  label,
}: Pick<Extract<Command, { type: "save" }>, "format"> & { label: string }) {
  function save() {
    // The pen and the selection are no part of the picture.
    if (format === "png") pickTool("pan");
    send({ type: "save", format });
  }

  return (
    <button className="button" onClick={save}>
      <Download size={16} /> {label}
    </button>
  );
}

function Addresses({ fragment, generation }: { fragment: string; generation: string }) {
  const address = (search: string) => `${location.origin}${location.pathname}${search}#${fragment}`;
  const player = `<iframe src="${address("?embed")}" title="A Life pattern" width="640" height="480" style="border: 0; max-width: 100%" loading="lazy"></iframe>`;
  return (
    <>
      <Copyable label="Link" text={address("")} />
      <p className="hint">This link holds generation {generation}.</p>
      <Copyable label="Player" text={player} />
      <p className="hint">Put this HTML into a blog or a wiki, and it shows a player.</p>
    </>
  );
}

function Copyable({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState(false);
  const field = useRef<HTMLInputElement>(null);

  async function copyText() {
    dismiss();
    if (await copy(text)) setCopied(true);
    else field.current?.focus();
  }

  return (
    <div className="row">
      <input
        ref={field}
        type="text"
        aria-label={label}
        readOnly
        value={text}
        onFocus={({ target }) => target.select()}
      />
      <IconButton
        icon={copied ? Check : Copy}
        label={copied ? "Copied" : `Copy the ${label.toLowerCase()}`}
        onClick={() => void copyText()}
      />
    </div>
  );
}
