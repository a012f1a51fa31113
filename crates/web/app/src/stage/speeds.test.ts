import { expect, test } from "vitest";

import { describeSpeed, LAST_NOTCH, notchOf, speedAt } from "./speeds";

test("every notch is found from its speed", () => {
  for (let notch = 0; notch <= LAST_NOTCH; notch++) expect(notchOf(speedAt(notch))).toBe(notch);
});

test("the slider stops at both ends", () => {
  expect([speedAt(-1), speedAt(LAST_NOTCH + 1)]).toEqual([1, 60 * 2 ** 64]);
});

test("a speed is told in a few characters", () => {
  expect([8, 15_360, 60 * 2 ** 64].map(describeSpeed)).toEqual(["8/s", "15K/s", "1e21/s"]);
});
