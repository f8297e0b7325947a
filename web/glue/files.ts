// Files in and out: choosing, dropping, reading and downloading.

/** The most that one input may have, in bytes or in characters. */
export const LIMIT = 256 * 1024 * 1024;
export const TOO_LARGE = "this is larger than the page's limit of 256 MiB: the `irstat` command reads up to 2 GiB";

/** What a folder is searched for. As with the command, it gives the first kind that it has. */
const EXTENSIONS = [".ll", ".wasm", ".wat", ".stats", ".s", ".bc"];

export interface NamedFile {
  name: string;
  content: Blob;
}

/** Whether `text` stands for a WebAssembly binary. */
export const isBinary = (text: string): boolean => text.startsWith("data:application/wasm;base64,");

/** The text of `blob`, with the line ends that the editor has. For a binary, its `data:` URL. */
export async function readText(blob: Blob): Promise<string> {
  if (blob.size > LIMIT) throw new Error(TOO_LARGE);
  const isWasm = (await blob.slice(0, 4).text()) === "\0asm";
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    // Unlike `blob.text()`, `readAsText` honours a byte order mark.
    if (isWasm) reader.readAsDataURL(blob.slice(0, blob.size, "application/wasm"));
    else reader.readAsText(blob);
  });
  if (typeof reader.result !== "string") throw new Error("this file could not be read");
  return withLineFeeds(reader.result);
}

export function withLineFeeds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

export function chosenFiles(input: HTMLInputElement): NamedFile[] {
  const files = Array.from(input.files ?? [], (content) => ({ name: content.webkitRelativePath || content.name, content }));
  // Lets the same file be chosen again.
  input.value = "";
  return input.webkitdirectory ? countable(files) : files;
}

export async function droppedFiles({ items, files }: DataTransfer): Promise<NamedFile[]> {
  // Both lists are emptied at the first `await`.
  const entries = Array.from(items).filter((item) => item.kind === "file").map((item) => item.webkitGetAsEntry());
  const found = Array.from(files, async (content, index) => {
    const entry = entries[index];
    return entry?.isDirectory ? countable(await filesIn(entry)) : [{ name: content.name, content }];
  });
  return (await Promise.all(found)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    if (!EXTENSIONS.some((extension) => entry.name.toLowerCase().endsWith(extension))) return [];
    const content = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    return [{ name: entry.fullPath.slice(1), content }];
  }
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as NamedFile[][]];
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
    const found = files.filter(({ name }) => name.toLowerCase().endsWith(extension) && !name.includes("/._"));
    if (found.length > 0) return found.sort((left, right) => (left.name < right.name ? -1 : 1));
  }
  throw new Error("this folder has no .ll, .wasm, .wat, .stats or .s file");
}

export function download(name: string, content: string | Blob): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
