// What the page and the worker both know about errors.

/** How the starter answers a call that it lacks the code for. */
export const NEEDS_FULL_BUILD = "needs the full build";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
