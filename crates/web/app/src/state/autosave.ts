/** Puts each tab's stored work into the store, and stores every later change to it. */

import type { Subject } from "../engine/protocol";
import { Slot, type Work } from "../storage/slot";
import { state, update, updateSession, useStore } from "./store";

class Autosave {
  private readonly slot;
  /** The work as it was last read, or handed to the slot. */
  private known: Work;
  private isWriting = false;
  /** Whether the user has changed anything since the last write. To play is not to change. */
  isEdited = false;
  readonly restored;

  constructor(private readonly subject: Subject) {
    this.slot = new Slot(subject);
    this.known = workOf(subject);
    this.restored = this.restore();
  }

  /** Starts a new record, and leaves the old one as it is. */
  abandon() {
    this.slot.abandon();
    this.known = { ...this.known, snapshot: null };
    updateSession(this.subject, { snapshot: null });
  }

  private async restore() {
    // Storage that cannot be read holds no work. The first write will say what is wrong.
    const work = await this.slot.read().catch(() => null);
    if (work === "newer") {
      const text = "Your stored work is from a newer version of this page, and is left as it is.";
      updateSession(this.subject, { notice: { kind: "note", text } });
    } else if (work) {
      const draft = state().sessions[this.subject].draft ?? work.draft;
      updateSession(this.subject, { snapshot: work.snapshot, draft });
      if (work.forms) update(work.forms);
      this.known = { ...workOf(this.subject), draft: work.draft };
    }
    useStore.subscribe(() => this.check());
  }

  private check() {
    const work = workOf(this.subject);
    const hasTyped = !isSameText(work, this.known);
    this.isEdited ||= hasTyped || state().sessions[this.subject].awaitsSnapshot;
    if (!this.isWriting && (hasTyped || work.snapshot !== this.known.snapshot)) {
      void this.write(work);
    }
  }

  private async write(work: Work) {
    [this.known, this.isWriting] = [work, true];
    const storageFault = await this.slot.write(work).then(() => null, describe);
    this.isWriting = false;
    this.isEdited &&= storageFault !== null || workOf(this.subject).snapshot !== work.snapshot;
    // This also checks for what has changed in the meantime.
    updateSession(this.subject, { storageFault });
  }
}

const autosaves = new Map<Subject, Autosave>();

export function autosave(subject: Subject) {
  const made = autosaves.get(subject) ?? new Autosave(subject);
  autosaves.set(subject, made);
  return made;
}

export function hasUnstoredWork() {
  return [...autosaves.values()].some(({ isEdited }) => isEdited);
}

function workOf(subject: Subject): Work {
  const { sessions, soup, world } = state();
  const { snapshot, draft, input } = sessions[subject];
  if (subject !== "life") return { snapshot, draft, forms: null };
  // Life's snapshot holds its pattern, and not a text that was refused.
  const refused = input?.refusal ? (input.text ?? null) : null;
  return { snapshot, draft: draft ?? refused, forms: { soup, world } };
}

/** Whether the box and the forms are the same. */
function isSameText(a: Work, b: Work) {
  return (
    a.draft === b.draft && a.forms?.soup === b.forms?.soup && a.forms?.world === b.forms?.world
  );
}

function describe(error: unknown) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "the browser's storage is full" : "the browser does not let this page store it";
}
