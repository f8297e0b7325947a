// A function's assembly: beside its IR, with its frame and its register pressure, or all four ways.

import { element, grouped, sentence, shape } from "../dom";
import { highlighted, savers, scroller, type Actions } from "./parts";

interface Line {
  text: string;
  kind: "" | "plain" | "spill" | "fill" | "save";
  ir: number | null;
  pressure: [integers: number, floats: number];
}

interface Assembly {
  ir: { text: string; line: number }[];
  lines: Line[];
  frame: [kind: string, name: string, bytes: number][];
  registers: number;
}

interface Variant {
  target: string;
  level: string;
  counters: [title: string, value: number][];
  code: { Ok: Assembly } | { Err: string };
}

export interface Assemblies {
  name: string;
  shown: number;
  variants: Variant[];
}

const ALL = "all";
/** Ends the last drawing's watch on the editor's cursor. */
let watching = new AbortController();

export function drawAssembly(parent: HTMLElement, { name, shown, variants }: Assemblies, detail: string, actions: Actions): void {
  watching.abort();
  watching = new AbortController();
  const choice = (value: string, text: string): HTMLElement =>
    element("button", { "aria-pressed": (detail === ALL) === (value === ALL), onclick: () => { actions.set([["detail", value]]); } }, text);
  const toolbar = element("div", { class: "toolbar ruled" },
    element("h2", { class: "name" }, name),
    element("ul", { class: "legend minor" }, ...["spill", "fill", "save"].map((it) => element("li", { class: it }, it))),
    element("div", { class: "choices", role: "group", "aria-label": "Show" }, choice("", "Beside the IR"), choice(ALL, "Both targets and levels")));
  const variant = variants[shown];
  const columns = detail === ALL || !variant ? variants.map(column) : beside(variant, actions);
  // An edit or a slider redraws the same function, whose place must not be lost.
  const isSame = parent.querySelector("h2")?.textContent === name;
  const [tops, hadFocus] = [[...parent.querySelectorAll(".listing")].map((it) => it.scrollTop), parent.contains(document.activeElement)];
  parent.replaceChildren(toolbar, element("div", { class: detail === ALL ? "columns four" : "columns" }, ...columns));
  if (isSame) parent.querySelectorAll(".listing").forEach((it, index) => (it.scrollTop = tops[index] ?? 0));
  if (hadFocus) toolbar.querySelector<HTMLElement>('[aria-pressed="true"]')?.focus();
}

const refusal = (construct: string): HTMLElement => element("p", { class: "caveat" }, ...sentence(`this function is not compiled, as it has ${construct}`));

function row({ text, kind }: Line): HTMLElement {
  const isMarked = kind !== "" && kind !== "plain";
  const code = text.replace(isMarked ? /\s*#[^"]*$/ : /\s*# in Loop.*/, "").replace(/^\t/, "  ").replaceAll("\t", " ");
  return element("div", { class: kind }, highlighted(code), isMarked && element("small", {}, kind));
}

/** Directives say nothing about the code. */
const isCode = ({ text }: Line): boolean => !text.startsWith("\t.") && text !== "";

function column({ target, level, counters, code }: Variant): HTMLElement {
  const title = `${target} O${level}`;
  const numbers = counters.slice(0, 5).map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  return element("div", {},
    element("h3", {}, title),
    ...("Err" in code ? [refusal(code.Err)] : [element("dl", { class: "named" }, ...numbers), scroller("listing", title, code.Ok.lines.filter(isCode).map(row))]));
}

function beside({ code }: Variant, actions: Actions): HTMLElement[] {
  if ("Err" in code) return [refusal(code.Err)];
  const { ir, frame, registers } = code.Ok;
  const lines = code.Ok.lines.filter(isCode);
  const [rows, compiled] = [lines.map(row), new Set(lines.map((it) => it.ir))];
  const sources = ir.map(({ text }, index) =>
    compiled.has(index) || !text.startsWith(" ")
      ? element("div", {}, highlighted(text))
      : element("div", { class: "free", title: "No code of its own: it is a part of another instruction, or needs none" }, element("code", {}, text)));
  const listings = [scroller("listing", "IR of the function", sources), scroller("listing", "Assembly", rows)];
  let current = -1;
  const light = (index: number): void => {
    current = index;
    sources.forEach((it, at) => it.classList.toggle("lit", at === index));
    rows.forEach((it, at) => it.classList.toggle("lit", lines[at]?.ir === index));
    for (const listing of listings) scrollWithin(listing, listing.querySelector(".lit"));
  };
  const choose = (index: number | null | undefined): void => {
    const line = ir[index ?? -1]?.line;
    if (line) actions.reveal(line);
    if (line !== undefined) light(index ?? -1);
  };
  sources.forEach((it, index) => (it.onclick = () => { choose(index); }));
  rows.forEach((it, index) => (it.onclick = () => { choose(lines[index]?.ir); }));
  listings[0]?.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    choose(current + (event.key === "ArrowDown" ? 1 : -1));
  });
  const follow = (event: Event): void => { light(ir.findIndex((it) => it.line === (event as CustomEvent<number>).detail)); };
  addEventListener("irstat-cursor", follow, { signal: watching.signal });

  const heading = (text: string, selector: string, stem: string): HTMLElement => element("h3", {}, text, savers(actions, selector, stem));
  const instructions = lines.filter((line) => line.kind !== "");
  return [...listings, scroller("aside", "Register pressure and stack frame", [
    heading("Live values", ".pressure", "pressure"),
    drawPressure(instructions, registers, (index) => { choose(instructions[index]?.ir); }),
    heading("Stack frame", ".frame", "frame"),
    drawFrame(frame),
  ])];
}

function scrollWithin(listing: HTMLElement, line: HTMLElement | null): void {
  const top = line?.offsetTop ?? listing.scrollTop;
  if (top < listing.scrollTop || top > listing.scrollTop + listing.clientHeight - 40) listing.scrollTop = top - listing.clientHeight / 3;
}

function drawPressure(lines: Line[], registers: number, choose: (index: number) => void): HTMLElement {
  const peaks = [0, 1].map((kind) => lines.reduce((most, it) => Math.max(most, it.pressure[kind] ?? 0), 0));
  const top = Math.max(...peaks, registers) + 1;
  const series = (className: string, kind: number): SVGElement => {
    const stairs = lines.map((it, index) => `V${String(top - (it.pressure[kind] ?? 0))}H${String(index + 1)}`);
    return shape("path", { class: className, d: `M0 ${String(top)}${stairs.join("")}V${String(top)}` });
  };
  const onclick = (event: Event): void => { choose(Math.floor(((event as MouseEvent).offsetX / chart.clientWidth) * lines.length)); };
  const chart = shape("svg", { viewBox: [0, 0, lines.length, top].join(" "), preserveAspectRatio: "none", "aria-hidden": true, onclick },
    series("memory", 0), series("cast", 1),
    shape("line", { x1: 0, x2: lines.length, y1: top - registers, y2: top - registers }));
  const item = (className: string, text: string, value = 0): HTMLElement => element("li", { class: className }, `${text} `, element("b", {}, value));
  return element("div", { class: "pressure" }, chart,
    element("ul", { class: "legend" }, item("memory", "Integers, peak", peaks[0]), peaks[1] !== 0 && item("cast", "Floats, peak", peaks[1]), item("limit", "Registers", registers)));
}

/** From the highest address down, as stacks are drawn. */
function drawFrame(frame: Assembly["frame"]): HTMLElement {
  const parts = frame.map(([kind, name, bytes]) =>
    element("li", { class: kind, style: `--bytes:${Math.log2(bytes + 1).toFixed(1)}` }, element("span", {}, name), element("span", {}, `${grouped(bytes)} B`)));
  return element("ul", { class: "frame" }, ...parts);
}
