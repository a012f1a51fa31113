/** All of the app's state. The patterns themselves stay in the workers. */

import { create } from "zustand";

import type { Status, Subject } from "../engine/protocol";
import { NEW_SESSION, type Session } from "./session";
import { retyped, UNTYPED, type Typed } from "./typed";

export type Tool = "pan" | "select" | "draw" | "erase" | "unknown";
export type Panel = "Patterns" | "Work" | "Identify" | "Soup" | "Rule" | "World" | "Share";

/** Whether the page is only a player, in a frame on somebody else's page. It then stores nothing. */
export const IS_EMBEDDED = new URLSearchParams(location.search).has("embed");

export interface State {
  subject: Subject;
  sessions: Record<Subject, Session>;
  dark: boolean;
  /** Whether the user asks for less motion. */
  calm: boolean;
  helping: boolean;
  tool: Tool;
  /** The state that the pen draws, in a rule that has it. */
  pen: number;
  panel: Panel;
  /** Whether the panel is open on a phone. On a wide screen it always is. */
  sheetOpen: boolean;
  searching: boolean;
}

export const useStore = create<State>(() => ({
  subject: "life",
  sessions: { life: NEW_SESSION, octopus: NEW_SESSION, bingo: NEW_SESSION },
  dark: true,
  calm: false,
  helping: false,
  tool: "pan",
  pen: 1,
  panel: "Patterns",
  sheetOpen: false,
  searching: false,
}));

export const { getState: state, setState: update } = useStore;

export function updateSession(subject: Subject, change: Partial<Session>) {
  update(({ sessions }) => ({
    sessions: { ...sessions, [subject]: { ...sessions[subject], ...change } },
  }));
}

/** Changes what is typed in the tab that is shown. */
export function setTyped(change: Partial<Typed>) {
  updateSession(state().subject, { typed: retyped(currentSession().typed, change) });
}

export function useTyped<K extends keyof Typed>(key: K) {
  return useStore(({ sessions, subject }) => ({ ...UNTYPED, ...sessions[subject].typed })[key]);
}

export function showError(text: string) {
  updateSession(state().subject, { notice: { kind: "error", text } });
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

/** The state that a press of the pen or the eraser leaves. */
export function inkOf({ tool, pen, sessions }: State) {
  if (tool === "erase") return 0;
  return pen <= (sessions.life.about?.states.length ?? 0) ? pen : 1;
}
