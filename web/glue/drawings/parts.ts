// What several drawings have.

import { element, type Child } from "../dom";
import { tokensOf } from "../language";
import type { Entries } from "../protocol";

export interface Actions {
  set(entries: Entries): void;
  /** Puts the editor's cursor on a line. */
  reveal(line: number): void;
  save(selector: string, name: string): void;
}

export function savers(actions: Actions, selector: string, stem: string): HTMLElement {
  const saver = (text: string): HTMLElement => {
    const onclick = (): void => { actions.save(selector, `${stem}.${text.toLowerCase()}`); };
    return element("button", { class: "link", "aria-label": `Save the ${stem} as ${text}`, onclick }, text);
  };
  return element("small", { class: "savers" }, saver("SVG"), saver("PNG"));
}

export function highlighted(line: string): HTMLElement {
  const pieces = tokensOf(line).map(([text, className]) => (className === "" ? text : element("span", { class: className }, text)));
  return element("code", {}, ...pieces);
}

/** A box that scrolls, which the keyboard must be able to reach. */
export function scroller(className: string, label: string, children: Child[]): HTMLElement {
  const box = element("div", { class: className, role: "group", "aria-label": label, tabindex: 0 });
  // There can be more of them than a call takes arguments.
  for (const child of children) if (child instanceof Node) box.append(child);
  return box;
}
