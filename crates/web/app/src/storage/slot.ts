/**
 * Where one window keeps one tab's work, in IndexedDB.
 *
 * Each load of the page reads an old record, and writes only to a new one of its own. So no window
 * can overwrite another's work, even if it is a duplicate of it.
 *
 *     life/ID         the work
 *     life/ID/head    when it was written, and whether a later record has taken it over
 *
 * Only a record that has been taken over is ever deleted. This is a stored format, whose sample is
 * `tests/frozen/work-v1.json` in the crate.
 */

import { createStore, delMany, get, getMany, keys, setMany, type UseStore } from "idb-keyval";

import type { Snapshot, Soup, Subject, WorldPlan } from "../engine/protocol";
import { withStorage } from "./guard";

const VERSION = 1;
/** How many of a tab's records are kept after being taken over, for a window that comes back. */
const SUPERSEDED_KEPT = 4;
const HEAD = "/head";
/** Ends the name of a lock on a record that a window shows, and may not yet have taken over. */
const SHOWN = "/shown";

export interface Work {
  snapshot: Snapshot | null;
  /** Text in the box that the snapshot does not hold. */
  draft: string | null;
  /** Life's panels. */
  forms: { soup: Soup; world: WorldPlan } | null;
}

interface Head {
  savedAt: number;
  superseded: boolean;
}

let store: UseStore | undefined;
const database = () => (store ??= createStore("life", "work"));

export class Slot {
  /** The key that it writes to, from its first write on. */
  private key: string | null = null;
  /** The record that it read, until it has taken that over. */
  private source: string | null = null;

  constructor(private readonly subject: Subject) {}

  /** This window's work if it has been reloaded, or else the latest of any window's. */
  async read(): Promise<Work | "newer" | null> {
    const [heads, open] = await Promise.all([this.heads(), openKeys()]);
    const own = withStorage(() => sessionStorage.getItem(this.ownKeyName()));
    const current = heads.filter(({ superseded }) => !superseded);
    // The work of a window that has been closed can be seen nowhere else, so it comes first.
    const head =
      heads.find(({ key }) => key === own) ??
      current.find(({ key }) => !open.includes(key) && !open.includes(key + SHOWN)) ??
      current[0];
    const record = head && (await get<Work & { version: number }>(head.key, database()));
    if (!record) return null;
    if (record.version !== VERSION) return "newer";
    this.source = head.key;
    hold(head.key + SHOWN);
    this.remember(head.key);
    return record;
  }

  async write(work: Work) {
    const key = (this.key ??= claimKey(this.subject));
    const head: Head = { savedAt: Date.now(), superseded: false };
    const entries: [string, unknown][] = [
      [key, { version: VERSION, ...work }],
      [key + HEAD, head],
    ];
    await setMany(entries, database());
    this.remember(key);
    await this.takeOverSource();
  }

  /** Leaves what has been read or written as it is, because it could not be opened. */
  abandon() {
    this.key = this.source = null;
  }

  private async takeOverSource() {
    const source = this.source;
    this.source = null;
    if (source === null || (await openKeys()).includes(source)) return;
    const head: Head = { savedAt: Date.now(), superseded: true };
    await setMany([[source + HEAD, head]], database());
    const old = (await this.heads()).filter(({ superseded }) => superseded).slice(SUPERSEDED_KEPT);
    await delMany(
      old.flatMap(({ key }) => [key, key + HEAD]),
      database(),
    );
  }

  /** The heads of all this tab's records, the latest first. */
  private async heads() {
    const all = await keys<string>(database());
    const names = all.filter((key) => key.startsWith(`${this.subject}/`) && key.endsWith(HEAD));
    const heads = await getMany<Head | undefined>(names, database());
    return names
      .flatMap((name, index) => {
        const head = heads[index];
        return head ? [{ ...head, key: name.slice(0, -HEAD.length) }] : [];
      })
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  private remember(key: string) {
    withStorage(() => sessionStorage.setItem(this.ownKeyName(), key));
  }

  private ownKeyName() {
    return `life-work-${this.subject}`;
  }
}

/** Only a secure context has locks. Without them every other window counts as closed. */
const locks = isSecureContext ? navigator.locks : null;

/** A new key, with a lock of that name which is held until the page is closed. */
function claimKey(subject: Subject) {
  const key = `${subject}/${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  hold(key);
  return key;
}

function hold(name: string) {
  locks
    ?.request(name, { mode: "shared" }, () => new Promise(() => undefined))
    .catch(() => undefined);
}

/** The keys of the windows that are open. */
async function openKeys() {
  return (await locks?.query())?.held?.map(({ name }) => name) ?? [];
}
