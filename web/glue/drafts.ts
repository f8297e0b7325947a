// Keeps what the user wrote, in the browser's own database. `docs/formats.md` has the layout.
//
// A draft is a base text and the edits since. Saving writes only the edits, so it can follow every
// keystroke in a text of any size.

import { ChangeSet, type Text } from "@codemirror/state";
import { openDB, type DBSchema, type IDBPDatabase } from "idb";

import { readText } from "./files";

/** Past this many inserted characters, the edits are folded into a new base. */
const MOST_INSERTED = 64 * 1024;
/** Where a text waits whose save a closing page cut short. */
const RESCUE_KEY = "irstat.unsaved.1";
const MOST_RESCUED = 1024 * 1024;

/** A range of the base, in UTF-16 units, and what replaces it. */
type Edit = [from: number, to: number, text: string];

export interface StoredDraft {
  id: string;
  title: string;
  edits: Edit[];
  length: number;
  savedAt: number;
  /** An opened file that nobody edited. Only the last of them is kept. */
  isPristine: boolean;
}

interface Schema extends DBSchema {
  drafts: { key: string; value: StoredDraft };
  bases: { key: string; value: Blob };
  settings: { key: "baseline"; value: Blob };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>("irstat", 1, {
    upgrade(database) {
      database.createObjectStore("drafts", { keyPath: "id" });
      database.createObjectStore("bases");
      database.createObjectStore("settings");
    },
  });
  return opened;
}

const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** The text in the editor, as it is to be saved. Nothing is stored until it is edited or kept. */
export class Draft {
  /** Since the stored base. `undefined` if there is none that fits. */
  private changes: ChangeSet | undefined;
  private unsaved: Text | undefined;
  private saving: Promise<void> = Promise.resolve();

  constructor(
    public title: string,
    public id = newId(),
    /** When this page last saw it stored. Another time there means that another tab has it open. */
    private savedAt = 0,
  ) {}

  static async load(id: string): Promise<{ draft: Draft; text: string }> {
    const transaction = (await database()).transaction(["drafts", "bases"]);
    const [stored, blob] = await Promise.all([transaction.objectStore("drafts").get(id), transaction.objectStore("bases").get(id)]);
    if (stored === undefined || blob === undefined) throw new Error("this draft was deleted in another tab");
    const base = await readText(blob);
    const draft = new Draft(stored.title, id, stored.savedAt);
    draft.changes = ChangeSet.of(stored.edits.map(([from, to, insert]) => ({ from, to, insert })), base.length);
    return { draft, text: stored.edits.reduceRight((text, [from, to, insert]) => text.slice(0, from) + insert + text.slice(to), base) };
  }

  /** Stores a file that was just opened, whose text has `length` characters. */
  keep(file: Blob, length: number): Promise<void> {
    this.changes = ChangeSet.empty(length);
    return this.queue(async () => {
      for (const old of await listDrafts()) if (old.isPristine) await deleteDraft(old.id);
      await this.write({ edits: [], length, isPristine: true }, file);
    });
  }

  edit(changes: ChangeSet, text: Text): Promise<void> {
    this.changes = this.changes?.compose(changes);
    this.unsaved = text;
    return this.queue(async () => {
      if (this.unsaved === text) await this.save(text);
    });
  }

  /** The database is asynchronous, and a page that is closing cannot wait for it. */
  rescue(): void {
    if (this.unsaved === undefined || this.unsaved.length > MOST_RESCUED) return;
    localStorage.setItem(RESCUE_KEY, JSON.stringify([this.id, this.title, this.unsaved.toString()]));
  }

  static async recover(): Promise<void> {
    const rescued = localStorage.getItem(RESCUE_KEY);
    if (rescued === null) return;
    const [id, title, text] = JSON.parse(rescued) as [string, string, string];
    await new Draft(title, id).write({ edits: [], length: text.length, isPristine: false }, textBlob(text));
    localStorage.removeItem(RESCUE_KEY);
  }

  private async save(text: Text): Promise<void> {
    const stored = await (await database()).get("drafts", this.id);
    if (stored?.savedAt !== this.savedAt) {
      this.changes = undefined;
      if (stored !== undefined) this.id = newId();
    }
    // A later edit is in the queue, and `changes` already has it.
    if (this.unsaved !== text) return;
    const edits: Edit[] = [];
    this.changes?.iterChanges((from, to, _from, _to, inserted) => edits.push([from, to, inserted.toString()]));
    const fits = this.changes !== undefined && edits.reduce((sum, edit) => sum + edit[2].length, 0) < MOST_INSERTED;
    if (!fits) this.changes = ChangeSet.empty(text.length);
    const base = fits ? undefined : textBlob(text.toString());
    await this.write({ edits: fits ? edits : [], length: text.length, isPristine: false }, base);
    if (this.unsaved === text) this.unsaved = undefined;
  }

  private async write(content: Pick<StoredDraft, "edits" | "length" | "isPristine">, base?: Blob): Promise<void> {
    const transaction = (await database()).transaction(["drafts", "bases"], "readwrite");
    const savedAt = Math.max(Date.now(), this.savedAt + 1);
    await Promise.all([
      base && transaction.objectStore("bases").put(base, this.id),
      transaction.objectStore("drafts").put({ ...content, id: this.id, title: this.title, savedAt }),
      transaction.done,
    ]);
    this.savedAt = savedAt;
  }

  private queue(job: () => Promise<void>): Promise<void> {
    const done = this.saving.then(job);
    this.saving = done.catch(() => {
      this.changes = undefined;
    });
    return done;
  }
}

/** With a byte order mark of its own, so that reading it back cannot take one from the text. */
const textBlob = (text: string): Blob => new Blob(["\uFEFF", text]);

/** The latest first. */
export async function listDrafts(): Promise<StoredDraft[]> {
  return (await (await database()).getAll("drafts")).sort((left, right) => right.savedAt - left.savedAt);
}

export async function deleteDraft(id: string): Promise<void> {
  const transaction = (await database()).transaction(["drafts", "bases"], "readwrite");
  await Promise.all([transaction.objectStore("drafts").delete(id), transaction.objectStore("bases").delete(id)]);
}

export async function loadBaseline(): Promise<string | undefined> {
  const blob = await (await database()).get("settings", "baseline");
  return blob && readText(blob);
}

export async function saveBaseline(text: string | undefined): Promise<void> {
  const stored = await database();
  await (text === undefined ? stored.delete("settings", "baseline") : stored.put("settings", textBlob(text), "baseline"));
}
