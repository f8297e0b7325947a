// Draws the pictures that `crates/session/src/drawing.rs` describes. It is loaded when first needed.

import { element } from "../dom";
import { drawAssembly, type Assemblies } from "./assembly";
import { drawCall, type Explanation } from "./call";
import { drawGraph, type Graph } from "./graph";
import type { Actions } from "./parts";
import { drawSizes, type Sizes } from "./sizes";

type Drawing =
  | { kind: "nothing"; reason: string }
  | ({ kind: "graph" } & Graph)
  | ({ kind: "call" } & Explanation)
  | ({ kind: "sizes" } & Sizes)
  | ({ kind: "assembly" } & Assemblies);

export function draw(parent: HTMLElement, json: string, detail: string, actions: Actions): void {
  const drawing = JSON.parse(json) as Drawing;
  if (drawing.kind === "graph") drawGraph(parent, drawing, actions);
  else if (drawing.kind === "assembly") drawAssembly(parent, drawing, detail, actions);
  else if (drawing.kind === "call") parent.replaceChildren(drawCall(drawing, actions));
  else if (drawing.kind === "sizes") parent.replaceChildren(...drawSizes(drawing, actions));
  else parent.replaceChildren(element("p", { class: "nothing" }, drawing.reason));
}
