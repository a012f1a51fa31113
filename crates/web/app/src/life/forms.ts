/** What the panels hold, and how that is said to the engine, which does all the checking. */

import type { Soup, WorldPlan } from "../engine/protocol";

export const SOUP_PLACES = ["This world", "Torus", "Plane"] as const;

export interface SoupForm {
  place: (typeof SOUP_PLACES)[number];
  side: number;
  percent: number;
  seed: number;
  mirrored: boolean;
}

export const SOUP_FORM: SoupForm = {
  place: "This world",
  side: 128,
  percent: 35,
  seed: 1,
  mirrored: false,
};

export function soupOf({ place, side, percent, seed, mirrored }: SoupForm): Soup {
  const name = { "This world": null, Torus: `torus:${side}x${side}`, Plane: "plane" }[place];
  const world = name ? ({ kind: "grid", name } as const) : undefined;
  return { world, side, density: percent / 100, seed, mirrored };
}

export const SURFACES = [
  "Plane",
  "Torus",
  "Box",
  "Tube",
  "Klein",
  "Cross",
  "Sphere",
  "Other",
] as const;
export const SHAPES = ["Disc", "Ring", "Diamond", "Triangle", "Hexagon", "Drawn"] as const;
export type WorldKind = (typeof SURFACES | typeof SHAPES)[number];

/** The tiles along each side of the shape editor. */
export const EDITOR_SIDE = 9;

export interface WorldForm {
  kind: WorldKind;
  width: number;
  height: number;
  size: number;
  /** One of Golly's grids. */
  suffix: string;
  /** The editor's filled tiles, counted in reading order. */
  tiles: number[];
  tileSide: number;
  wrap: boolean;
}

/** It starts as the world that the app opens on. */
export const WORLD_FORM: WorldForm = {
  kind: "Hexagon",
  width: 160,
  height: 100,
  size: 112,
  suffix: "T160+20,100",
  tiles: [21, 22, 23, 30, 31, 32, 39, 40, 41, 48, 49, 50, 51, 52, 57, 58, 59, 60, 61],
  tileSide: 20,
  wrap: true,
};

export function planOf(form: WorldForm): WorldPlan {
  const { width, height, size, wrap } = form;
  const half = Math.ceil(size / 2);
  const grid = (name: string): WorldPlan => ({ kind: "grid", name });
  const shape = (name: string): WorldPlan => ({ kind: "shape", name, wrap });
  const tiles = form.tiles.map((tile): [number, number] => [
    tile % EDITOR_SIDE,
    Math.floor(tile / EDITOR_SIDE),
  ]);
  const plans: Record<WorldKind, WorldPlan> = {
    Plane: grid("plane"),
    Torus: grid(`torus:${width}x${height}`),
    Box: grid(`box:${width}x${height}`),
    Tube: grid(`T0,${size}`),
    Klein: grid(`K${width}*,${height}`),
    Cross: grid(`C${width},${height}`),
    Sphere: grid(`S${size}`),
    Other: grid(form.suffix),
    Disc: shape(`disc:${size}`),
    Ring: shape(`ring:${size},${Math.ceil(size * 0.4)}`),
    Diamond: shape(`diamond:${size}`),
    Triangle: shape(`triangle:${size}`),
    Hexagon: shape(`hexagon:${half}`),
    Drawn: { kind: "drawn", tiles, side: form.tileSide, wrap },
  };
  return plans[form.kind];
}

/** A rule as the engine prints it, with one count of one half turned on or off. */
export function toggleCount(rule: string, half: "B" | "S", count: number) {
  const toggle = (part: string) => {
    const digits = new Set(part.slice(1));
    if (!digits.delete(String(count))) digits.add(String(count));
    return half + [...digits].sort().join("");
  };
  return rule
    .split("/")
    .map((part) => (part.startsWith(half) ? toggle(part) : part))
    .join("/");
}
