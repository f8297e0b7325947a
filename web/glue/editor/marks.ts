// Lights up lines, such as those of the chosen opcode. There can be a million, so only those on screen are drawn.

import {
  RangeSetBuilder,
  StateEffect,
  StateField,
  type Extension,
  type StateEffectType,
} from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";

/** Line numbers, in order. */
type Marks = Uint32Array;

export interface Lighting {
  set: StateEffectType<Marks>;
  extension: Extension;
}

function lighting(className: string): Lighting {
  const set = StateEffect.define<Marks>();
  const field = StateField.define<Marks>({
    create: () => new Uint32Array(),
    update: (marks, { effects }) => effects.find((effect) => effect.is(set))?.value ?? marks,
  });
  const decoration = Decoration.line({ class: className });
  const visible = ({ state, viewport }: EditorView): DecorationSet => {
    const marks = state.field(field);
    const [first, last] = [
      state.doc.lineAt(viewport.from).number,
      state.doc.lineAt(viewport.to).number,
    ];
    const builder = new RangeSetBuilder<Decoration>();
    for (const line of marks.subarray(countBefore(marks, first), countBefore(marks, last + 1))) {
      const { from } = state.doc.line(line);
      builder.add(from, from, decoration);
    }
    return builder.finish();
  };
  return { set, extension: [field, EditorView.decorations.of(visible)] };
}

export const lit = lighting("lit");
/** A line of source and its IR. */
export const linked = lighting("linked");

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
