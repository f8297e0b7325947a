// Drafts: states that the user has made their own. One is saved after every change to it.

import { emit } from "../events";
import type { Draft, Saving } from "../types";
import { storeBases } from "./bases";
import { database } from "./database";

const MOST_PRISTINE = 8;

/** One or more `Saving`s of a draft, of which only the last state matters. */
export interface Unsaved extends Pick<Saving, "draft" | "fork"> {
  /** The `saved_at` of each state that it comes from. Any other in the store is another tab's. */
  ancestors: number[];
}

/** By their ids. What the browser refuses to store stays here until the page closes. */
export const unsaved = new Map<string, Unsaved>();
let queue: Promise<unknown> = Promise.resolve();

export function saveDraft({ draft, seen_at, fork }: Saving): void {
  const earlier = unsaved.get(draft.id);
  const ancestors = [...(earlier?.ancestors ?? []), seen_at];
  void save({ draft, ancestors, fork: earlier?.fork ?? fork });
}

/** Settles once it is stored or refused. */
export function save(next: Unsaved): Promise<unknown> {
  unsaved.set(next.draft.id, next);
  return (queue = queue
    .then(() => flush(next.draft.id))
    .catch(() => {
      emit({ Stored: false });
    }));
}

/** The latest comes first. */
export async function listDrafts(): Promise<Draft[]> {
  const stored = await storedDrafts().catch(() => []);
  const waiting = Array.from(unsaved.values(), ({ draft }) => draft);
  return [...waiting, ...stored.filter(({ id }) => !unsaved.has(id))].sort(byAge);
}

export async function deleteDraft(id: string): Promise<void> {
  await queue;
  unsaved.delete(id);
  await database().then(
    (stored) => stored.delete("drafts", id),
    () => undefined,
  );
}

export async function storedDrafts(): Promise<Draft[]> {
  return (await database()).getAll("drafts");
}

const byAge = (left: Draft, right: Draft): number => right.saved_at - left.saved_at;

async function flush(id: string): Promise<void> {
  const saving = unsaved.get(id);
  if (saving === undefined) return;
  await storeBases(saving.draft.bases);
  const storedId = await write(saving);
  const later = unsaved.get(id);
  unsaved.delete(id);
  if (later !== undefined && later !== saving)
    void save({ ...later, draft: { ...later.draft, id: storedId } });
  if (storedId !== id) emit({ Forked: { from: id, to: storedId } });
  emit({ Stored: true });
}

/** Returns the id that the draft has from now on. */
async function write({ draft, ancestors, fork }: Unsaved): Promise<string> {
  const { store, done } = (await database()).transaction("drafts", "readwrite");
  const old = await store.get(draft.id);
  const isOwn = old !== undefined && [draft.saved_at, ...ancestors].includes(old.saved_at);
  if (!isOwn && fork === null) return draft.id;
  if (old === undefined && draft.is_pristine) {
    const pristine = (await store.getAll()).filter((other) => other.is_pristine).sort(byAge);
    for (const { id } of pristine.slice(MOST_PRISTINE - 1)) await store.delete(id);
  }
  const id = isOwn || old === undefined ? draft.id : (fork ?? draft.id);
  await Promise.all([store.put({ ...draft, id }), done]);
  return id;
}
