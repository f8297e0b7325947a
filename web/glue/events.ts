// What the glue tells the Yew app of its own accord.

import type { Event } from "./types";

let listener: ((event: Event) => void) | undefined;

export function listen(next: (event: Event) => void): void {
  listener = next;
}

export function emit(event: Event): void {
  listener?.(event);
}

export function emitFailure(error: unknown): void {
  emit({ Failed: error instanceof Error ? error.message : String(error) });
}
