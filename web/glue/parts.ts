// Works through a long text without blocking the page.

import type { Text } from "@codemirror/state";

/** How much text is handled between two chances for the page to paint. */
const PART = 1 << 20;

/** `use` also gets the share of the text that came before its part. No part ends inside a character. */
export async function eachPart(text: string | Text, use: (part: string, done: number) => void): Promise<void> {
  for (let start = 0; start < text.length; ) {
    if (start > 0) await nextTask();
    const slice = typeof text === "string" ? text.slice(start, start + PART) : text.sliceString(start, start + PART);
    const isSplit = slice.length === PART && (slice.charCodeAt(PART - 1) & 0xfc00) === 0xd800;
    const part = isSplit ? slice.slice(0, -1) : slice;
    use(part, start / text.length);
    start += part.length;
  }
}

/** Unlike a timer, a message is not slowed in a background tab. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      resolve();
    };
    port2.postMessage(undefined);
  });
}
