import { expect, test } from "vitest";

import { NEW_SESSION, reduce } from "./session";

test("an error stands until something succeeds", () => {
  const failed = reduce(NEW_SESSION, { type: "error", text: "bad" });
  expect(reduce(failed, { type: "fate", text: "dies" }).notice).toEqual({
    kind: "error",
    text: "bad",
  });
  expect(reduce(failed, { type: "notes", notes: [] }).notice).toBeNull();
});

test("another pattern has no analysis and no link yet", () => {
  const about = {
    name: undefined,
    author: undefined,
    comments: [],
    rule: "B3/S23",
    world: "plane",
    canUndo: true,
    canRedo: false,
    isLinked: false,
  };
  const link = { fragment: "v1.", generation: "0" };
  const session = reduce({ ...NEW_SESSION, fate: "dies", link }, { type: "pattern", about });
  expect(session).toMatchObject({ about, fate: null, link: null });
});

test("a crash keeps what the user has typed, and nothing of the engine's", () => {
  const session = reduce(
    { ...NEW_SESSION, draft: "12", source: "a" },
    { type: "crash", cause: "trap" },
  );
  expect(session).toMatchObject({ draft: "12", source: "", notice: { kind: "error" } });
});
