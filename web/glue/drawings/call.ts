// Why one call was inlined or not: the verdict, what its two numbers are made of, and the priced callee.

import { element, grouped, sentence } from "../dom";
import { highlighted, scroller, type Actions } from "./parts";

interface Part {
  name: string;
  amount: number;
}

interface Call {
  cost: number | null;
  threshold: number | null;
  inlined: boolean;
  reason: string;
  cost_parts?: Part[];
  threshold_parts?: Part[];
  least_threshold?: number;
  at_least?: boolean;
}

interface PricedLine {
  text: string;
  cost: number | null;
  note: string;
  is_dead: boolean;
}

export interface Explanation {
  call: Call;
  caller: string;
  callee: string;
  listing: PricedLine[];
}

const MOST_LINES = 2000;

export function drawCall({ call, caller, callee, listing }: Explanation, actions: Actions): HTMLElement {
  const verdict = element("b", { class: call.inlined ? "less" : "more" }, call.inlined ? " is inlined into " : " is not inlined into ");
  return scroller("explanation", "Explanation", [
    element("h2", {}, element("code", {}, callee), verdict, element("code", {}, caller)),
    element("p", {}, ...sentence(call.reason), " ", lowestThreshold(call, actions)),
    call.cost !== null && call.threshold !== null && element("div", { class: "sums" },
      sum(call.at_least ? "Cost, at least" : "Cost", call.cost, call.cost_parts),
      sum("Threshold", call.threshold, call.threshold_parts)),
    listing.length > 0 && element("div", { class: "priced" }, ...listing.slice(0, MOST_LINES).map(pricedLine)),
    listing.length > MOST_LINES && element("p", { class: "note" }, `${grouped(listing.length - MOST_LINES)} more lines are not shown.`),
  ]);
}

function lowestThreshold({ inlined, least_threshold: least }: Call, actions: Actions): HTMLElement | undefined {
  if (least === undefined) return undefined;
  if (least <= 0) return element("span", {}, "It would be inlined even at a threshold of 0.");
  const onclick = (): void => { actions.set([["inline-threshold", String(inlined ? least - 1 : least)]]); };
  const button = element("button", { class: "link", onclick }, `Try ${grouped(inlined ? least - 1 : least)}`);
  return element("span", {}, `The lowest threshold that inlines it is ${grouped(least)}.`, button);
}

function sum(title: string, total: number, parts: Part[] = []): HTMLElement {
  const rows = parts.map(({ name, amount }) => element("tr", {}, element("td", {}, name), element("td", {}, amount)));
  return element("table", {},
    element("thead", {}, element("tr", {}, element("th", {}, title), element("th", {}, total))),
    element("tbody", {}, ...rows));
}

function pricedLine({ text, cost, note, is_dead }: PricedLine): HTMLElement {
  const price = is_dead ? "dead" : (cost ?? "");
  return element("div", { class: is_dead ? "dead" : undefined },
    element("b", { class: cost ? undefined : "free" }, price),
    is_dead ? element("code", {}, text) : highlighted(text),
    note !== "" && element("small", {}, note));
}
