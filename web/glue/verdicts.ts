// The inliner's verdict at the end of each line that has a call.

import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";

import { element } from "./dom";
import type { Verdict } from "./protocol";

export const setVerdicts = StateEffect.define<Verdict[]>();

class Badge extends WidgetType {
  constructor(
    private readonly verdict: Verdict,
    private readonly asked: (call: number) => void,
  ) {
    super();
  }

  override eq({ verdict }: Badge): boolean {
    return JSON.stringify(verdict) === JSON.stringify(this.verdict);
  }

  toDOM(): HTMLElement {
    const { inlined, text, reason, call } = this.verdict;
    return element("span", { class: `verdict ${inlined ? "less" : "more"}`, title: reason, onclick: () => { this.asked(call); } }, text);
  }
}

export function verdicts(asked: (call: number) => void): Extension {
  return StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(old, { effects, changes, newDoc }) {
      const all = effects.find((effect) => effect.is(setVerdicts))?.value.filter(({ line }) => line <= newDoc.lines);
      const badge = (it: Verdict): Decoration => Decoration.widget({ widget: new Badge(it, asked), side: 1 });
      return all ? Decoration.set(all.map((it) => badge(it).range(newDoc.line(it.line).to))) : old.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}
