/** All that the user can type into a tab. A document holds it along with the engine's snapshot. */

import type { CensusForm, Edges, Soup, WorldPlan } from "../engine/protocol";
import { CENSUS_FORM, SOUP_FORM, WORLD_FORM } from "../life/forms";

export interface Typed {
  /** Text in the box that the snapshot does not hold. */
  draft: string | null;

  soup: Soup;
  word: string;
  census: CensusForm;
  /** The World panel as it was last edited, and whether that was since the world last changed. */
  world: WorldPlan;
  isWorldEdited: boolean;

  myAnswer: string;
  myPart: number;
  myBoard: string;
  myEdges: Edges;
  myGenerations: string;
  myOutput: string;
  watched: string;
}

/** What each field holds until it is typed in. */
export const UNTYPED: Typed = {
  draft: null,
  soup: SOUP_FORM,
  word: "",
  census: CENSUS_FORM,
  world: WORLD_FORM,
  isWorldEdited: false,
  myAnswer: "",
  myPart: 1,
  myBoard: "",
  myEdges: "Dead",
  myGenerations: "1",
  myOutput: "",
  watched: "",
};

/** Returns the very same object if nothing differs, for a new one counts as an edit. */
export function retyped(typed: Partial<Typed>, change: Partial<Typed>) {
  const keys = Object.keys(change) as (keyof Typed)[];
  const isSame = keys.every((key) => change[key] === (typed[key] ?? UNTYPED[key]));
  return isSame ? typed : { ...typed, ...change };
}
