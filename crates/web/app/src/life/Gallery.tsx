import { Stamp } from "lucide-react";
import { useState } from "react";

import type { GalleryPattern } from "../engine/protocol";
import { load, pickTool } from "../state/actions";
import { useSession, useStore } from "../state/store";
import { IconButton } from "../ui/IconButton";
import { Thumbnail } from "./Thumbnail";

export function Gallery() {
  const [gallery, about] = [useSession("gallery"), useSession("about")];
  const isStamping = useStore((state) => state.tool === "select");
  const [search, setSearch] = useState("");
  const shown = gallery.filter((pattern) => (search ? matches(pattern, search) : pattern.featured));
  return (
    <div className="stack">
      <div className="row">
        <input
          type="text"
          aria-label="Search the gallery"
          placeholder="Search by name, person or rule"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <IconButton
          icon={Stamp}
          label="Stamp into the pattern"
          aria-pressed={isStamping}
          onClick={() => pickTool(isStamping ? "pan" : "select")}
        />
      </div>
      <div className="gallery" role="group" aria-label="Gallery">
        {shown.map(({ name, title, credit, about: words, family, cells }) => (
          <button
            key={name}
            title={`${family}. ${credit}. ${words}`}
            aria-current={title === about?.name}
            onClick={() => load({ type: "classic", name })}
          >
            <Thumbnail cells={cells} />
            {title}
          </button>
        ))}
      </div>
      {!search && <p className="hint">Search to find {gallery.length - shown.length} more.</p>}
      {search && shown.length === 0 && <p className="hint">No pattern has those words.</p>}
    </div>
  );
}

function matches({ name, title, credit, about, family }: GalleryPattern, search: string) {
  const words = [name, title, credit, about, family].join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(" ")
    .every((word) => words.includes(word));
}
