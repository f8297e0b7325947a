// Lights up the lines of the chosen opcode. There can be a million, so only those on screen are drawn.

import { RangeSetBuilder, StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";

/** Line numbers, in order. */
type Marks = Uint32Array;

export const setMarks = StateEffect.define<Marks>();

const marksField = StateField.define<Marks>({
  create: () => new Uint32Array(),
  update: (marks, { effects }) => effects.find((effect) => effect.is(setMarks))?.value ?? marks,
});

const lit = Decoration.line({ class: "lit" });

function visibleMarks({ state, viewport }: EditorView): DecorationSet {
  const marks = state.field(marksField);
  const [first, last] = [
    state.doc.lineAt(viewport.from).number,
    state.doc.lineAt(viewport.to).number,
  ];
  const builder = new RangeSetBuilder<Decoration>();
  for (const line of marks.subarray(countBefore(marks, first), countBefore(marks, last + 1))) {
    const { from } = state.doc.line(line);
    builder.add(from, from, lit);
  }
  return builder.finish();
}

export const litLines: Extension = [marksField, EditorView.decorations.of(visibleMarks)];

/** How many marks are on lines before `line`. */
function countBefore(marks: Marks, line: number): number {
  let [low, high] = [0, marks.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((marks[middle] ?? line) < line) low = middle + 1;
    else high = middle;
  }
  return low;
}
