import { expect, test } from "vitest";

import { planOf, SOUP_FORM, soupOf, toggleCount, WORLD_FORM } from "./forms";

test("a count is turned on or off in its own half of the rule", () => {
  expect(toggleCount("B3/S23", "B", 1)).toBe("B13/S23");
  expect(toggleCount("B3/S23", "S", 3)).toBe("B3/S2");
  expect(toggleCount("B2/S", "S", 0)).toBe("B2/S0");
});

test("drawn tiles become columns and rows", () => {
  const plan = planOf({ ...WORLD_FORM, kind: "Drawn", tiles: [1, 9, 80], tileSide: 3, wrap: true });
  const tiles = [
    [1, 0],
    [0, 1],
    [8, 8],
  ];
  expect(plan).toEqual({ kind: "drawn", tiles, side: 3, wrap: true });
});

test("a soup keeps the present world unless it names another", () => {
  expect(soupOf(SOUP_FORM).world).toBeUndefined();
  const torus = soupOf({ ...SOUP_FORM, place: "Torus", side: 9, percent: 50 });
  expect(torus).toMatchObject({ world: { name: "torus:9x9" }, density: 0.5 });
});
