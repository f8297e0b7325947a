// Code that is only to be read: one text, or two versions side by side.

import { Change, diff, MergeView } from "@codemirror/merge";
import { EditorState, type EditorStateConfig } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";

import { highlighting } from "./language";

const shown = new WeakMap<Element, MergeView>();

const side = (doc: string, label: string): EditorStateConfig => ({
  doc,
  extensions: [
    lineNumbers(),
    highlighting,
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ],
});

/** A new text keeps the place of the old, so that it can be watched while the input is edited. */
export function showCode(parent: Element, code: string): void {
  const view =
    EditorView.findFromDOM(parent as HTMLElement) ??
    new EditorView({ parent, ...side("", "Output") });
  const top = view.scrollDOM.scrollTop;
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code } });
  view.scrollDOM.scrollTop = top;
}

export function showDiff(parent: Element, before: string, after: string): void {
  shown.get(parent)?.destroy();
  const view = new MergeView({
    parent,
    a: side(before, "Before"),
    b: side(after, "After"),
    collapseUnchanged: { margin: 2, minSize: 5 },
    diffConfig: { override: diffByLine },
  });
  shown.set(parent, view);
}

/**
 * IR changes by the instruction, and metadata is renumbered by changes far away. So each distinct
 * line, less those numbers, stands for one character in a diff of characters.
 */
function diffByLine(before: string, after: string): Change[] {
  const codes = new Map<string, number>();
  const encode = (text: string): { letters: string; at: (line: number) => number } => {
    const starts = [0];
    let letters = "";
    for (const line of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const key = line.replace(/([!#])\d+/g, "$1");
      const code = codes.get(key) ?? codes.size;
      codes.set(key, code);
      letters += String.fromCharCode(code % 0xd800);
      starts.push((starts.at(-1) ?? 0) + line.length);
    }
    return { letters, at: (line) => starts[line] ?? text.length };
  };
  const old = encode(before);
  const next = encode(after);
  return diff(old.letters, next.letters, { scanLimit: 5000, timeout: 200 }).map(
    ({ fromA, toA, fromB, toB }) =>
      new Change(old.at(fromA), old.at(toA), next.at(fromB), next.at(toB)),
  );
}
