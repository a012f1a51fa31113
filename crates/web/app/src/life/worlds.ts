/** How each kind of world is pictured and explained, and which sizes it takes. */

import type { WorldKind } from "../engine/protocol";

interface Look {
  /** An SVG path in a square of 24. Arrows mark the edges that are joined. */
  path: string;
  about: string;
  takes: "nothing" | "size" | "sides" | "suffix" | "tiles";
}

const SQUARE = "M4 4h16v16H4z";
const TOP = "M11 2l2 2-2 2";
const LEFT = "M2 13l2-2 2 2";
const BOTTOM = { along: "M11 18l2 2-2 2", against: "M13 18l-2 2 2 2" };
const RIGHT = { along: "M18 13l2-2 2 2", against: "M18 11l2 2 2-2" };

export const WORLDS: Record<WorldKind, Look> = {
  Plane: { path: "M8 3v18M16 3v18M3 8h18M3 16h18", about: "No edges at all.", takes: "nothing" },
  Torus: {
    path: SQUARE + TOP + LEFT + BOTTOM.along + RIGHT.along,
    about: "Opposite edges meet.",
    takes: "sides",
  },
  Box: { path: SQUARE, about: "Dead cells all around.", takes: "sides" },
  Tube: {
    path: `M1 4h22M1 20h22${TOP}${BOTTOM.along}`,
    about: "The top meets the bottom, and the sides never end.",
    takes: "size",
  },
  Klein: {
    path: SQUARE + TOP + LEFT + BOTTOM.against + RIGHT.along,
    about: "A Klein bottle: the top meets the bottom reversed.",
    takes: "sides",
  },
  Cross: {
    path: SQUARE + TOP + LEFT + BOTTOM.against + RIGHT.against,
    about: "A cross-surface: both pairs of edges meet reversed.",
    takes: "sides",
  },
  Sphere: {
    path: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0a9 3.5 0 0 0 18 0",
    about: "The top meets the left, and the bottom meets the right.",
    takes: "size",
  },
  Other: {
    path: "M8 4h13l-5 16H3z",
    about: "Any of Golly's grids, such as a shifted torus.",
    takes: "suffix",
  },
  Disc: { path: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0", about: "A round dish.", takes: "size" },
  Ring: {
    path: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    about: "A disc with a hole.",
    takes: "size",
  },
  Diamond: { path: "M12 2l10 10-10 10L2 12z", about: "A square on its corner.", takes: "size" },
  Triangle: { path: "M12 5l11 14H1z", about: "Twice as wide as it is high.", takes: "size" },
  Hexagon: {
    path: "M7 3.5h10l5 8.5-5 8.5H7L2 12z",
    about: "It tiles the plane, so it can wrap.",
    takes: "size",
  },
  Drawn: {
    path: "M4 4h8v8h8v8H4z",
    about: "A shape can wrap if shifted copies of it tile the plane.",
    takes: "tiles",
  },
};
