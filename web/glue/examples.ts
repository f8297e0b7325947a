// The examples. Each is fetched when it is chosen.

import index from "../examples/index.json";
import type { Origin } from "./protocol";

export const examples: { title: string; about: string }[] = index;

export async function loadExample(number: number): Promise<{ text: string; origin: Origin }> {
  const example = index[number];
  if (example === undefined) throw new Error("there is no such example");
  const [text, code] = await Promise.all([load(example.file), load(example.source)]);
  return { text, origin: { title: example.title, recipe: { command: example.command, code } } };
}

async function load(file: string): Promise<string> {
  return ((await import(`../examples/${file}`)) as { default: string }).default;
}
