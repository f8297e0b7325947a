// The inliner's verdict on a call, or LLVM's remarks, at the end of a line.

import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";

import { emit } from "../events";
import type { Verdict } from "../types";

export const setVerdicts = StateEffect.define<Verdict[]>();

class Badge extends WidgetType {
  constructor(private readonly verdict: Verdict) {
    super();
  }

  override eq({ verdict }: Badge): boolean {
    return JSON.stringify(verdict) === JSON.stringify(this.verdict);
  }

  toDOM(): HTMLElement {
    const { passed, text, reason, call } = this.verdict;
    const tone = passed === null ? "" : passed ? "less" : "more";
    return Object.assign(document.createElement("span"), {
      className: `verdict ${tone} ${call === null ? "remark" : ""}`,
      textContent: text,
      title: reason,
      onclick: () => {
        if (call !== null) emit({ VerdictClicked: call });
      },
    });
  }
}

export const verdicts: Extension = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, changes, newDoc }) {
    const all = effects.find((effect) => effect.is(setVerdicts))?.value;
    const badges = all
      ?.filter(({ line }) => line <= newDoc.lines)
      .map((verdict) =>
        Decoration.widget({ widget: new Badge(verdict), side: 1 }).range(
          newDoc.line(verdict.line).to,
        ),
      );
    return badges ? Decoration.set(badges) : old.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
