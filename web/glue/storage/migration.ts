// Moves what version 1 stored into today's database.

import { openDB, type DBSchema } from "idb";

import type { Content, Draft } from "../types";
import { keep, keepText } from "./bases";
import { save, unsaved } from "./drafts";

const DATABASE = "irstat";
const RESCUE_KEY = "irstat.unsaved.1";

interface Schema extends DBSchema {
  drafts: {
    key: string;
    value: {
      id: string;
      title: string;
      edits: [from: number, to: number, text: string][];
      savedAt: number;
      isPristine: boolean;
    };
  };
  bases: { key: string; value: Blob };
  settings: { key: "baseline"; value: Blob };
}

export async function migrateVersion1(): Promise<void> {
  if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE)) return;
  const old = await openDB<Schema>(DATABASE);
  try {
    const records = (await old.getAll("drafts")).sort(
      (left, right) => left.savedAt - right.savedAt,
    );
    const drafts: Draft[] = [];
    for (const { id, title, edits, savedAt, isPristine } of records) {
      const content = await copy((await old.get("bases", id)) ?? new Blob());
      content.edits = edits.map(([from, to, text]) => ({ from, to, text: text.toWellFormed() }));
      drafts.push({ ...draftOf(id, title, content, savedAt), is_pristine: isPristine });
    }
    const rescued = localStorage.getItem(RESCUE_KEY);
    if (rescued !== null) {
      const [id, title, text] = JSON.parse(rescued) as [string, string, string];
      drafts.push(draftOf(id, title, keepText(text), Date.now()));
    }
    const pinned = await old.get("settings", "baseline");
    if (pinned !== undefined) pin(await copy(pinned), drafts);

    await Promise.all(drafts.map((draft) => save({ draft, ancestors: [], fork: draft.id })));
    if (drafts.length === 0 || drafts.some(({ id }) => unsaved.has(id))) return;
    await Promise.all(Array.from(old.objectStoreNames, (store) => old.clear(store)));
    localStorage.removeItem(RESCUE_KEY);
  } finally {
    old.close();
  }
}

/** A stored blob may go with its record. */
const copy = async (blob: Blob): Promise<Content> => keep(await new Response(blob.stream()).blob());

/** A tab that is still open on version 1 may store the same draft again, so the time is in the id. */
function draftOf(id: string, title: string, content: Content, savedAt: number): Draft {
  const name = title.toWellFormed();
  return {
    id: `${id}-${String(savedAt)}`,
    saved_at: savedAt,
    is_pristine: false,
    bases: [content.base],
    state: { title: name, origin: "typed", inputs: { files: [{ name, content }] } },
  };
}

/** The one baseline of version 1 stays pinned to the latest draft, and is a draft of its own too. */
function pin(content: Content, drafts: Draft[]): void {
  const own = draftOf(
    "baseline",
    "Pinned baseline",
    content,
    (drafts[0]?.saved_at ?? Date.now()) - 1,
  );
  const latest = drafts.at(-1) ?? own;
  latest.state.inputs.baseline = { name: own.state.title, files: own.state.inputs.files };
  latest.bases.push(content.base);
  drafts.push(own);
}
