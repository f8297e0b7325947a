// The examples. Each is fetched when it is chosen.

import index from "../examples/index.json";
import worker from "../generated/starter_named.wasm";
import { readText } from "./files";
import type { Entries, NamedText, Origin } from "./protocol";

const ITSELF = { title: "irstat's own worker", about: "the WebAssembly module that counted the first example" };

export const examples: { title: string; about: string }[] = [...index, ITSELF];

export interface Example {
  files: NamedText[];
  origin: Origin;
  view: Entries;
}

export async function loadExample(number: number): Promise<Example> {
  const example = index[number];
  if (example === undefined) {
    const response = await fetch(new URL(worker, import.meta.url));
    if (!response.ok) throw new Error("this example could not be fetched: reload the page");
    return { files: [["", await readText(await response.blob())]], origin: { title: ITSELF.title }, view: [] };
  }
  const [files, sources] = await Promise.all([loadAll(example.files), loadAll(example.sources)]);
  const code = sources.map(([name, text]) => (sources.length > 1 ? `// ${name}\n${text}` : text)).join("\n");
  const view = Object.entries<string>(example.view ?? {});
  return { files, origin: { title: example.title, recipe: { command: example.command, code } }, view };
}

/** The files of the example whose first has this name. */
export async function exampleFiles(name: string): Promise<NamedText[]> {
  const example = index.find(({ files }) => files[0] === name);
  if (example === undefined) throw new Error(`there is no example called ${name}`);
  return loadAll(example.files);
}

const loadAll = (names: string[]): Promise<NamedText[]> => Promise.all(names.map(async (name) => [name, await load(name)]));

async function load(file: string): Promise<string> {
  return ((await import(`../examples/${file}`)) as { default: string }).default;
}
