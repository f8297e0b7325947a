// The examples and the lessons. The bundler makes a file of each, which is fetched when it is chosen.

import worker from "../generated/worker_bg.wasm";
import { keep } from "./storage/bases";

interface TextModule {
  default: string;
}

export async function exampleText(file: string): Promise<string> {
  return ((await import(`../examples/${file}`)) as TextModule).default;
}

export async function lessonText(name: string): Promise<string> {
  return ((await import(`../lessons/${name}.md`)) as TextModule).default;
}

/** The JSON of a `Content` that holds the worker's own module. */
export async function ownWorker(): Promise<string> {
  const response = await fetch(new URL(worker, import.meta.url));
  if (!response.ok) throw new Error("this example could not be fetched: reload the page");
  return JSON.stringify(keep(await response.blob()));
}
