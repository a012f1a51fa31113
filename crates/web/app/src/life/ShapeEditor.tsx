import { useRef } from "react";

import type { WorldPlan } from "../engine/protocol";
import { EDITOR_SIDE } from "./forms";

type Tiles = WorldPlan["tiles"];
type Tile = Tiles[number];

const ALL_TILES = Array.from({ length: EDITOR_SIDE ** 2 }, (_, index): Tile => [
  index % EDITOR_SIDE,
  Math.floor(index / EDITOR_SIDE),
]);

interface Props {
  tiles: Tiles;
  onChange: (tiles: Tiles) => void;
}

/** A shape in coarse tiles, for a world is too large to draw cell by cell. */
export function ShapeEditor({ tiles, onChange }: Props) {
  /** The stroke that is under way: whether it fills or clears, and the tiles before and after it. */
  const stroke = useRef<{ pointer: number; fills: boolean; before: Tiles; after: Tiles }>(null);

  function paint(tile: Tile, pointer: number) {
    if (stroke.current?.pointer !== pointer) return;
    stroke.current.after = withTile(stroke.current.after, tile, stroke.current.fills);
    onChange(stroke.current.after);
  }

  return (
    <div
      ref={reveal}
      className="tiles"
      role="group"
      aria-label="Shape"
      onPointerUp={() => (stroke.current = null)}
      onPointerLeave={() => (stroke.current = null)}
      onPointerCancel={() => {
        if (stroke.current) onChange(stroke.current.before);
        stroke.current = null;
      }}
    >
      {ALL_TILES.map((tile) => {
        const isFilled = tiles.some((other) => isSame(other, tile));
        return (
          <button
            key={tile.join()}
            type="button"
            aria-label={`Row ${tile[1] + 1}, column ${tile[0] + 1}`}
            aria-pressed={isFilled}
            onPointerDown={({ currentTarget, pointerId: pointer }) => {
              // A finger is captured by the tile that it lands on, and would enter no other.
              currentTarget.releasePointerCapture(pointer);
              stroke.current = { pointer, fills: !isFilled, before: tiles, after: tiles };
              paint(tile, pointer);
            }}
            onPointerEnter={({ pointerId }) => paint(tile, pointerId)}
            onClick={({ detail }) => {
              // Keys and assistive technology click without a pointer.
              if (detail === 0) onChange(withTile(tiles, tile, !isFilled));
            }}
          />
        );
      })}
    </div>
  );
}

function withTile(tiles: Tiles, tile: Tile, isFilled: boolean) {
  const others = tiles.filter((other) => !isSame(other, tile));
  return isFilled ? [...others, tile] : others;
}

function isSame([x0, y0]: Tile, [x1, y1]: Tile) {
  return x0 === x1 && y0 === y1;
}

function reveal(editor: HTMLElement | null) {
  editor?.scrollIntoView({ block: "nearest" });
}
