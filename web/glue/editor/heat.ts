// The gutters that show how often each line ran, and how many instructions it became.

import {
  RangeSet,
  StateEffect,
  StateField,
  type Extension,
  type StateEffectType,
} from "@codemirror/state";
import { EditorView, gutter, GutterMarker } from "@codemirror/view";

import type { Heat } from "../types";

export interface Margin {
  set: StateEffectType<Heat[]>;
  extension: Extension;
}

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

function margin(className: string): Margin {
  const set = StateEffect.define<Heat[]>();
  const markers = StateField.define<RangeSet<Runs>>({
    create: () => RangeSet.empty as RangeSet<Runs>,
    update(old, { effects, changes, newDoc }) {
      const all = effects.find((effect) => effect.is(set))?.value;
      const fresh = all
        ?.filter(({ line }) => line <= newDoc.lines)
        .map((heat) => new Runs(heat).range(newDoc.line(heat.line).from));
      return fresh ? RangeSet.of(fresh) : old.map(changes);
    },
  });
  const extension = [
    markers,
    gutter({ class: className, markers: (view) => view.state.field(markers) }),
    EditorView.editorAttributes.from(markers, (all) => ({
      class: all.size > 0 ? `has-${className}` : "",
    })),
  ];
  return { set, extension };
}

export const heat = margin("heat");
export const sizes = margin("sizes");
