// What the glue tells the Yew app of its own accord.

import type { Event } from "./types";

let listener: ((json: string) => void) | undefined;

export function listen(next: (json: string) => void): void {
  listener = next;
}

export function emit(event: Event): void {
  listener?.(JSON.stringify(event));
}

export function emitFailure(error: unknown): void {
  emit({ Failed: error instanceof Error ? error.message : String(error) });
}
