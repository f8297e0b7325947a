// The module's size against the inliner's threshold.

import { element, grouped, shape } from "../dom";
import { savers, type Actions } from "./parts";

export interface Sizes {
  points: [threshold: number, instructions: number][];
  before: number;
  threshold: number;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [520, 270, 60, 500, 22, 228];

export function drawSizes({ points, before, threshold }: Sizes, actions: Actions): Element[] {
  const last = Math.max(points.at(-1)?.[0] ?? 1, threshold);
  const step = roundStep(Math.max(before, ...points.map((it) => it[1])) / 4);
  const x = (value: number): number => LEFT + ((RIGHT - LEFT) * Math.max(value, 0)) / last;
  const y = (size: number): number => BOTTOM - ((BOTTOM - TOP) * size) / (4 * step);
  const level = (className: string, size: number): SVGElement => shape("line", { class: className, x1: LEFT, x2: RIGHT, y1: y(size), y2: y(size) });
  const grid = [0, 1, 2, 3, 4].flatMap((it) => [
    level("grid", it * step),
    shape("text", { x: LEFT - 8, y: y(it * step) + 4, "text-anchor": "end" }, it * step),
    shape("text", { x: x((it * last) / 4), y: BOTTOM + 17, "text-anchor": "middle" }, Math.round((it * last) / 4)),
  ]);
  const dots = points.map(([at, size]) =>
    shape("circle", { cx: x(at), cy: y(size), r: 4, onclick: () => { actions.set([["inline-threshold", String(at)]]); } },
      shape("title", {}, `Threshold ${grouped(at)}: ${grouped(size)} instructions`)));
  const summary = points.filter((it, index) => it[1] !== points[index - 1]?.[1]).map(([at, size]) => `${grouped(size)} at ${grouped(at)}`);
  const plot = shape("svg", { class: "plot", viewBox: [0, 0, WIDTH, HEIGHT].join(" "), role: "img", "aria-label": `Instructions by threshold: ${summary.join(", ")}` },
    ...grid,
    level("before", before),
    shape("text", { x: RIGHT, y: y(before) + 14, "text-anchor": "end" }, `before inlining: ${grouped(before)}`),
    shape("line", { class: "now", x1: x(threshold), x2: x(threshold), y1: TOP - 4, y2: BOTTOM }),
    shape("text", { x: x(threshold), y: TOP - 9, "text-anchor": "middle" }, threshold),
    shape("polyline", { points: points.map(([at, size]) => [x(at), y(size)].join()).join(" ") }),
    ...dots,
    shape("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 6, "text-anchor": "middle" }, "Threshold"));
  return [element("div", { class: "toolbar" }, element("h2", {}, "Instructions after the passes"), savers(actions, ".plot", "plot")), plot];
}

/** The least of 1, 1.5, 2, 2.5, 3 and so on times a power of ten that is at least `size`, and whole. */
function roundStep(size: number): number {
  const half = Math.max(10 ** Math.floor(Math.log10(size || 1)) / 2, 1);
  return Math.max(Math.ceil(size / half), 1) * half;
}
