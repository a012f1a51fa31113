import { useRef } from "react";

import { EDITOR_SIDE } from "./forms";

const ALL_TILES = Array.from({ length: EDITOR_SIDE ** 2 }, (_, tile) => tile);

interface Props {
  tiles: number[];
  onChange: (tiles: number[]) => void;
}

/** A shape in coarse tiles, for a world is too large to draw cell by cell. */
export function ShapeEditor({ tiles, onChange }: Props) {
  /** Whether the stroke that is under way fills or clears. */
  const fills = useRef(true);

  function paint(tile: number) {
    const others = tiles.filter((other) => other !== tile);
    onChange(fills.current ? [...others, tile] : others);
  }

  function toggle(tile: number) {
    fills.current = !tiles.includes(tile);
    paint(tile);
  }

  return (
    <div ref={reveal} className="tiles" role="group" aria-label="Shape">
      {ALL_TILES.map((tile) => (
        <button
          key={tile}
          type="button"
          aria-label={`Row ${Math.floor(tile / EDITOR_SIDE) + 1}, column ${(tile % EDITOR_SIDE) + 1}`}
          aria-pressed={tiles.includes(tile)}
          onPointerDown={(event) => {
            // A finger is captured by the tile that it lands on, and would enter no other.
            event.currentTarget.releasePointerCapture(event.pointerId);
            toggle(tile);
          }}
          onPointerEnter={({ buttons }) => {
            if (buttons) paint(tile);
          }}
          onClick={({ detail }) => {
            // Keys and assistive technology click without a pointer.
            if (detail === 0) toggle(tile);
          }}
        />
      ))}
    </div>
  );
}

function reveal(editor: HTMLElement | null) {
  editor?.scrollIntoView({ block: "nearest" });
}
