// The gutter that shows how often each line ran.

import { RangeSet, StateEffect, StateField, type Extension } from "@codemirror/state";
import { EditorView, gutter, GutterMarker } from "@codemirror/view";

import type { Heat } from "../types";

export const setHeat = StateEffect.define<Heat[]>();

class Runs extends GutterMarker {
  constructor(private readonly heat: Heat) {
    super();
  }

  override eq({ heat }: Runs): boolean {
    return heat.exact === this.heat.exact && heat.warmth === this.heat.warmth;
  }

  override toDOM(): HTMLElement {
    const { brief, exact, warmth } = this.heat;
    const element = Object.assign(document.createElement("div"), {
      textContent: brief,
      title: exact,
    });
    element.style.setProperty("--warmth", String(warmth));
    return element;
  }
}

const markers = StateField.define<RangeSet<Runs>>({
  create: () => RangeSet.empty as RangeSet<Runs>,
  update(old, { effects, changes, newDoc }) {
    const all = effects.find((effect) => effect.is(setHeat))?.value;
    const fresh = all
      ?.filter(({ line }) => line <= newDoc.lines)
      .map((heat) => new Runs(heat).range(newDoc.line(heat.line).from));
    return fresh ? RangeSet.of(fresh) : old.map(changes);
  },
});

export const heat: Extension = [
  markers,
  gutter({ class: "heat", markers: (view) => view.state.field(markers) }),
  EditorView.editorAttributes.from(markers, (all) => ({ class: all.size > 0 ? "has-run" : "" })),
];
