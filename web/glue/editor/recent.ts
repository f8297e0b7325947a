// The latest edits, which carry a line of a text that was counted to where that line is now.

import type { ChangeSet, Text } from "@codemirror/state";

import type { Content } from "../types";
import { isSameContent } from "./document";

/** Far more than anyone types while the worker counts. */
const MOST_EDITS = 256;

interface RecentEdit {
  /** What it was made to. */
  content: Content;
  text: Text;
  changes: ChangeSet;
}

const recent: RecentEdit[] = [];

export function noteEdit(edit: RecentEdit): void {
  if (recent.push(edit) > MOST_EDITS) recent.shift();
}

export function forgetEdits(): void {
  recent.length = 0;
}

/** `text` is the result of the last edit. A line of a content that was not edited stays as it is. */
export function lineAfterEdits(counted: Content, line: number, text: Text): number {
  const index = recent.findLastIndex(({ content }) => isSameContent(content, counted));
  const old = recent[index]?.text;
  if (old === undefined || line < 1 || line > old.lines) return line;
  let position = old.line(line).from;
  for (const { changes } of recent.slice(index)) position = changes.mapPos(position, 1);
  return text.lineAt(position).number;
}
