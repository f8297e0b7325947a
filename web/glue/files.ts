// Files that the user chooses or drops, and pastes that no field takes.

import { emit, emitFailure } from "./events";
import { keep, keepText, LIMIT, TOO_LARGE } from "./storage/bases";
import type { Picked } from "./types";

/** What a folder is searched for. As with the command, it gives the first kind that it has. */
const EXTENSIONS = [".ll", ".wasm", ".wat", ".stats", ".s", ".bc"];

interface NamedFile {
  name: string;
  file: Blob;
}

/** The JSON of the `Picked` files of a field. */
export async function chosenFiles(input: HTMLInputElement): Promise<string> {
  const files = Array.from(input.files ?? [], (file) => ({
    name: file.webkitRelativePath || file.name,
    file,
  }));
  // Lets the same file be chosen again.
  input.value = "";
  return JSON.stringify(await copied(input.webkitdirectory ? countable(files) : files));
}

export function acceptDropsAndPastes(): void {
  // In the capturing phase, before the editor can take a file for text to insert.
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, drag, true);
  addEventListener("paste", paste, true);
}

function drag(event: DragEvent): void {
  const transfer = event.dataTransfer;
  if (!transfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") takeFiles(transfer).catch(emitFailure);
}

function paste(event: ClipboardEvent): void {
  const fields =
    "input:not([type=range], [type=checkbox]), textarea, dialog, .editor .cm-content:not([aria-readonly])";
  const text = event.clipboardData?.getData("text/plain");
  if (!text || (event.target instanceof Element && event.target.closest(fields))) return;
  event.preventDefault();
  emit(text.length > LIMIT ? { Failed: TOO_LARGE } : { Pasted: keepText(text) });
}

async function takeFiles({ items, files }: DataTransfer): Promise<void> {
  // Both lists are emptied at the first `await`.
  const entries = Array.from(items)
    .filter((item) => item.kind === "file")
    .map((item) => item.webkitGetAsEntry());
  const found = Array.from(files, async (file, index) => {
    const entry = entries[index];
    return entry?.isDirectory ? countable(await filesIn(entry)) : [{ name: file.name, file }];
  });
  emit({ Dropped: await copied((await Promise.all(found)).flat()) });
}

/** A `File` can no longer be read once it changes on disk, so the page keeps a copy. */
async function copied(files: NamedFile[]): Promise<Picked> {
  if (files.reduce((sum, { file }) => sum + file.size, 0) > LIMIT) throw new Error(TOO_LARGE);
  const picked: Picked = { files: [], unreadable: [] };
  for (const [index, { name, file }] of files.entries()) {
    emit({ Loading: index / files.length });
    const copy = await new Response(file.stream()).blob().catch(() => undefined);
    if (copy === undefined) picked.unreadable.push(name.toWellFormed());
    else picked.files.push({ name: name.toWellFormed(), content: keep(copy) });
  }
  emit({ Loading: null });
  return picked;
}

async function filesIn(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    if (!EXTENSIONS.some((extension) => entry.name.toLowerCase().endsWith(extension))) return [];
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: NamedFile[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.map(filesIn))));
  }
}

function countable(files: NamedFile[]): NamedFile[] {
  for (const extension of EXTENSIONS) {
    const found = files.filter(
      ({ name }) => name.toLowerCase().endsWith(extension) && !name.includes("/._"),
    );
    if (found.length > 0) return found.sort((left, right) => (left.name < right.name ? -1 : 1));
  }
  throw new Error("this folder has no .ll, .wasm, .wat, .stats or .s file");
}
