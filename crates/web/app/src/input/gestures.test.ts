import { expect, test } from "vitest";

import { Gestures } from "./gestures";

test("a drag with the hand moves the view against the pointer", () => {
  const gestures = new Gestures(
    () => 1,
    () => 3,
  );
  expect(gestures.move(1, [0, 0])).toEqual([]);
  expect(gestures.down(1, [10, 10], "pan", false)).toEqual([]);
  expect(gestures.move(1, [14, 7])).toEqual([{ type: "pan", by: [-4, 3], glide: false }]);
  expect(gestures.up(1, 0)).toEqual([]);
});

test("a mouse draws at once", () => {
  const gestures = new Gestures(
    () => 1,
    () => 3,
  );
  expect(gestures.down(1, [1, 2], "draw", false)).toEqual([
    { type: "press", at: [1, 2], state: 3 },
  ]);
  expect(gestures.move(1, [2, 2])).toEqual([{ type: "drag", to: [2, 2] }]);
  expect(gestures.up(1, 0)).toEqual([]);
});

test("a finger that only trembles draws one cell when it lifts", () => {
  const gestures = new Gestures(
    () => 1,
    () => 3,
  );
  expect(gestures.down(1, [50, 50], "draw", true)).toEqual([]);
  expect(gestures.move(1, [53, 50])).toEqual([]);
  expect(gestures.up(1, 0)).toEqual([{ type: "press", at: [50, 50], state: 3 }]);
});

test("two fingers pinch, and draw nothing", () => {
  const gestures = new Gestures(
    () => 1,
    () => 3,
  );
  gestures.down(1, [0, 0], "draw", true);
  gestures.down(2, [100, 0], "draw", true);
  expect(gestures.move(2, [200, 0])).toEqual([
    { type: "zoom", factor: 2, at: [50, 0] },
    { type: "pan", by: [-50, 0], glide: false },
  ]);
  expect([...gestures.up(1, 0), ...gestures.up(2, 0)]).toEqual([]);
});

test("two taps zoom, unless they are far apart in time or place", () => {
  const gestures = new Gestures(
    () => 2,
    () => 3,
  );
  const tap = (x: number, time: number) => {
    gestures.down(1, [x, 0], "pan", true);
    return gestures.up(1, time);
  };
  expect([tap(0, 0), tap(0, 500), tap(100, 600)]).toEqual([[], [], []]);
  expect(tap(140, 900)).toEqual([{ type: "zoomToPart", at: [140, 0], reach: 64 }]);
});
