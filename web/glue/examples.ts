// The examples. Each is fetched when it is chosen.

import index from "../examples/index.json";
import worker from "../generated/starter_named.wasm";
import { readText } from "./files";
import type { Origin } from "./protocol";

const ITSELF = { title: "irstat's own worker", about: "the WebAssembly module that counted the first example" };

export const examples: { title: string; about: string }[] = [...index, ITSELF];

export async function loadExample(number: number): Promise<{ text: string; origin: Origin }> {
  const example = index[number];
  if (example === undefined) {
    const response = await fetch(new URL(worker, import.meta.url));
    if (!response.ok) throw new Error("this example could not be fetched: reload the page");
    return { text: await readText(await response.blob()), origin: { title: ITSELF.title } };
  }
  const [text, code] = await Promise.all([load(example.file), load(example.source)]);
  return { text, origin: { title: example.title, recipe: { command: example.command, code } } };
}

async function load(file: string): Promise<string> {
  return ((await import(`../examples/${file}`)) as { default: string }).default;
}
