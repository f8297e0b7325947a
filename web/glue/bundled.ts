// The examples and the lessons. The bundler makes a file of each, which is fetched when it is chosen.

import worker from "../generated/worker_bg.wasm";
import workerNames from "../generated/worker.names";
import { keep } from "./storage/bases";
import type { Content } from "./types";

interface TextModule {
  default: string;
}

export async function exampleText(file: string): Promise<string> {
  return ((await import(`../examples/${file}`)) as TextModule).default;
}

export async function lessonText(name: string): Promise<string> {
  return ((await import(`../lessons/${name}.md`)) as TextModule).default;
}

/** The worker's own module, with the names that it runs without. */
export async function ownWorker(): Promise<Content> {
  const parts = [worker, workerNames].map(async (file) => {
    const response = await fetch(new URL(file, import.meta.url)).catch(() => undefined);
    if (!response?.ok) throw new Error("this example could not be fetched: it needs the network");
    return response.blob();
  });
  return keep(new Blob(await Promise.all(parts)));
}
