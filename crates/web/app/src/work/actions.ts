/** What can be done with a document in the list. */

import type { Request, Subject } from "../engine/protocol";
import { pickTool } from "../state/actions";
import { download } from "../state/browser";
import { stopCensus } from "../state/census";
import { documents } from "../state/documents";
import { sendTo } from "../state/engines";
import { currentSession, showError } from "../state/store";
import { nameOf, read, readRaw, type Head } from "../storage/records";

export function openDocument(subject: Subject, { key }: Head) {
  attempt(async () => turnTo(subject, await documents(subject).open(key)));
}

/** An empty name brings the title back. */
export function renameDocument(subject: Subject, head: Head, name: string) {
  attempt(() => documents(subject).rename(head, name.trim() || null));
}

export function deleteDocument(subject: Subject, head: Head) {
  if (!confirm(`Delete “${nameOf(head)}”? This cannot be undone.`)) return;
  attempt(async () => turnTo(subject, await documents(subject).remove(head.key)));
}

/** Saves its pattern or input, its census and each text that was typed, as files that can be opened. */
export function exportDocument(head: Head) {
  attempt(async () => {
    const stem = nameOf(head).replace(/\.(rle|mc|cells|lif|txt)$/, "");
    const files = await filesOf(head.key).catch(async () => ({
      ".json": JSON.stringify(await readRaw(head.key)),
    }));
    for (const [ending, text] of Object.entries(files)) {
      if (text) download(stem + ending, new Blob([text]));
    }
  });
}

/** By their endings. This fails for a record that is damaged, or of a later version. */
async function filesOf(key: string): Promise<Record<string, string | null | undefined>> {
  const { snapshot, typed } = (await read(key))?.work ?? {};
  const texts = {
    ".draft.txt": typed?.draft,
    ".board.txt": typed?.myBoard,
    ".output.txt": typed?.myOutput,
  };
  if (!snapshot) return texts;
  if (snapshot.type !== "life") {
    return { ".txt": snapshot.text || currentSession().example, ...texts };
  }
  return { ".mc": snapshot.present.start, ".census.json": snapshot.census, ...texts };
}

function turnTo(subject: Subject, request: Request | null) {
  if (!request) return;
  if (subject === "life") stopCensus();
  pickTool("pan");
  sendTo(subject, request);
}

function attempt(act: () => Promise<void>) {
  act().catch(() => showError("The browser did not let the page use its storage."));
}
