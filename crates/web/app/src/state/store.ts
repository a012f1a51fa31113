/** All of the app's state. The patterns themselves stay in the workers. */

import { create } from "zustand";

import type { Soup, Status, Subject, WorldPlan } from "../engine/protocol";
import { SOUP_FORM, WORLD_FORM } from "../life/forms";
import { NEW_SESSION, type Session } from "./session";

export type Tool = "pan" | "draw" | "erase";
export type Panel = "Patterns" | "Soup" | "Rule" | "World" | "Share";

export interface State {
  subject: Subject;
  sessions: Record<Subject, Session>;
  dark: boolean;
  /** Whether the user asks for less motion. */
  calm: boolean;
  helping: boolean;
  tool: Tool;
  panel: Panel;
  /** Whether the panel is open on a phone. On a wide screen it always is. */
  sheetOpen: boolean;
  soup: Soup;
  /** The World panel as it was last edited. */
  world: WorldPlan;
}

export const useStore = create<State>(() => ({
  subject: "life",
  sessions: { life: NEW_SESSION, octopus: NEW_SESSION, bingo: NEW_SESSION },
  dark: true,
  calm: false,
  helping: false,
  tool: "pan",
  panel: "Patterns",
  sheetOpen: false,
  soup: SOUP_FORM,
  world: WORLD_FORM,
}));

export const { getState: state, setState: update } = useStore;

export function updateSession(subject: Subject, change: Partial<Session>) {
  update(({ sessions }) => ({
    sessions: { ...sessions, [subject]: { ...sessions[subject], ...change } },
  }));
}

/** A part of the session that is shown. */
export function useSession<K extends keyof Session>(key: K) {
  return useStore(({ sessions, subject }) => sessions[subject][key]);
}

/** A part of its status. A component that asks for little is seldom drawn again. */
export function useStatus<T>(select: (status: Status) => T) {
  return useStore(({ sessions, subject }) => {
    const { status } = sessions[subject];
    return status ? select(status) : undefined;
  });
}

export function currentSession() {
  return state().sessions[state().subject];
}
