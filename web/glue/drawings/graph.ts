// A control-flow graph or a call graph, laid out by dagre.

import { Graph as Layout, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from "@dagrejs/dagre";

import { element, grouped, shape } from "../dom";
import { Camera } from "./camera";
import { savers, type Actions } from "./parts";

interface Node {
  id: number;
  title: string;
  instructions: number;
  memory: number;
  loop_depth: number;
  line: number;
  is_current: boolean;
}

interface Edge {
  from: number;
  to: number;
  class: "plain" | "back" | "inlined" | "kept";
  calls: [count: number, first: number] | null;
}

export interface Graph {
  subject: "flow" | "calls";
  title: string;
  size: number;
  nodes: Node[];
  edges: Edge[];
}

type Placed = Layout<GraphLabel, NodeLabel, EdgeLabel>;

const [HEIGHT, LETTER, MOST_LETTERS] = [44, 7.3, 34];
const KEYS = {
  flow: { noun: "blocks", items: { memory: "Memory share", loop: "In a loop", back: "Back edge" } },
  calls: { noun: "functions", items: { inlined: "Inlined", kept: "Not inlined" } },
};

/** What each frame shows. A redraw of the same function keeps the camera where the user put it. */
const shown = new WeakMap<Element, { title: string; picture: string; camera: Camera }>();

export function drawGraph(parent: HTMLElement, graph: Graph, actions: Actions): void {
  const picture = JSON.stringify(graph, (key, value: unknown) => (key === "is_current" ? undefined : value));
  let scene = parent.querySelector<SVGSVGElement>(".graph > svg");
  let old = scene && shown.get(scene);
  const isNew = old?.title !== graph.title;
  if (!scene || !old || isNew) {
    scene = shape("svg", {});
    const frame = element("div", { class: "graph", role: "group", tabindex: 0, "aria-label": "Graph. Arrow keys pan, plus and minus zoom" }, scene);
    old = { title: graph.title, picture: "", camera: new Camera(frame, scene) };
    parent.replaceChildren(element("div", {}), frame);
  }
  if (old.picture !== picture) {
    parent.firstElementChild?.replaceWith(toolbar(graph, old.camera, actions));
    paint(scene, graph, old.camera, actions);
  }
  shown.set(scene, { ...old, picture });
  if (isNew) old.camera.start(scene.querySelector(".node"));
  for (const [index, node] of scene.querySelectorAll(".node").entries()) {
    const isCurrent = graph.nodes[index]?.is_current ?? false;
    node.setAttribute("aria-current", String(isCurrent));
    if (isCurrent) old.camera.show(node);
  }
}

function toolbar({ subject, title, size, nodes }: Graph, camera: Camera, actions: Actions): HTMLElement {
  const { noun, items } = KEYS[subject];
  const extent = nodes.length < size ? `${grouped(nodes.length)} of ${grouped(size)} ${noun}, around the ${subject === "flow" ? "cursor" : "caller"}` : `${grouped(size)} ${size === 1 ? noun.slice(0, -1) : noun}`;
  const button = (text: string, label: string, onclick: () => void): HTMLElement => element("button", { "aria-label": label, onclick }, text);
  return element("div", { class: "toolbar" },
    element("h2", { class: subject === "flow" ? "name" : undefined }, subject === "flow" && title, element("small", {}, ` ${extent}`)),
    element("ul", { class: "legend minor" }, ...Object.entries(items).map(([name, text]) => element("li", { class: name }, text))),
    element("div", { class: "choices" },
      button("−", "Zoom out", () => { camera.zoom(0.8); }),
      button("Fit", "Fit", () => { camera.fit(); }),
      button("+", "Zoom in", () => { camera.zoom(1.25); })),
    savers(actions, ".graph > svg", "graph"));
}

const shortened = (title: string): string => (title.length > MOST_LETTERS ? `${title.slice(0, MOST_LETTERS - 1)}…` : title);

function caption({ instructions, memory, loop_depth }: Node): string {
  const share = instructions === 0 ? 0 : Math.round((100 * memory) / instructions);
  return `${grouped(instructions)} inst · ${String(share)}% mem${loop_depth > 0 ? ` · ↻${String(loop_depth)}` : ""}`;
}

function place({ subject, nodes, edges }: Graph): Placed {
  const placed: Placed = new Layout({ multigraph: true });
  placed.setGraph({ rankdir: subject === "flow" ? "TB" : "LR", nodesep: 20, edgesep: 14, ranksep: subject === "flow" ? 26 : 56, marginx: 14, marginy: 14 });
  for (const node of nodes) {
    placed.setNode(String(node.id), { width: 20 + Math.max(LETTER * shortened(node.title).length, 5.9 * caption(node).length), height: HEIGHT });
  }
  // Given first, a back edge runs beside its loop and crosses less.
  for (const [index, edge] of [...edges.entries()].sort(([, a], [, b]) => Number(b.class === "back") - Number(a.class === "back"))) {
    // Turned round, a back edge keeps its loop's header above the body.
    const [from, to] = edge.class === "back" ? [edge.to, edge.from] : [edge.from, edge.to];
    if (from !== to) placed.setEdge(String(from), String(to), { weight: edge.class === "back" ? 1 : 3 }, String(index));
  }
  layout(placed);
  return placed;
}

function paint(scene: SVGSVGElement, graph: Graph, camera: Camera, actions: Actions): void {
  const placed = place(graph);
  const routes = new Map(placed.edges().map((it) => [Number(it.name), placed.edge(it).points ?? []]));
  const edges = graph.edges.map((edge, index) => {
    const points = routes.get(index) ?? selfLoop(placed.node(String(edge.from)));
    return drawEdge(edge, edge.class === "back" ? points.toReversed() : points, actions);
  });
  const nodes = graph.nodes.map((node) => drawNode(node, placed.node(String(node.id)), camera, actions));
  const { width = 0, height = 0 } = placed.graph();
  scene.setAttribute("width", String(width + 10));
  scene.setAttribute("height", String(height));
  scene.replaceChildren(...edges, ...nodes);
}

function selfLoop({ x = 0, y = 0, width }: NodeLabel): Point[] {
  const side = x + width / 2;
  return [{ x: side, y: y - 10 }, { x: side + 18, y: y - 10 }, { x: side + 18, y: y + 10 }, { x: side, y: y + 10 }];
}

function drawEdge({ class: kind, calls }: Edge, points: Point[], actions: Actions): SVGElement {
  const [start, beforeEnd, end] = [points[0], points.at(-2), points.at(-1)];
  if (!start || !beforeEnd || !end) return shape("g", {});
  const curves = points.slice(1, -1).map(({ x, y }, index) => {
    const next = points[index + 2] ?? end;
    return `Q${[x, y, (x + next.x) / 2, (y + next.y) / 2].join()}`;
  });
  const path = `M${[start.x, start.y].join()}${curves.join("")}L${[end.x, end.y].join()}`;
  const angle = (Math.atan2(end.y - beforeEnd.y, end.x - beforeEnd.x) * 180) / Math.PI;
  const middle = points[points.length >> 1] ?? end;
  const onclick = calls ? (): void => { actions.set([["call", String(calls[1])], ["detail", ""]]); } : undefined;
  return shape("g", { class: `edge ${kind}`, onclick },
    calls !== null && shape("title", {}, `${grouped(calls[0])} ${kind === "inlined" ? "inlined" : "not inlined"}. Click to see why.`),
    calls !== null && shape("path", { class: "reach", d: path }),
    shape("path", { class: "line", d: path }),
    shape("path", { class: "head", d: "M0,0l-7,-3.5v7z", transform: `translate(${[end.x, end.y].join()}) rotate(${String(angle)})` }),
    calls !== null && calls[0] > 1 && shape("text", { x: middle.x, y: middle.y - 5 }, `×${grouped(calls[0])}`));
}

function drawNode(node: Node, { x = 0, y = 0, width }: NodeLabel, camera: Camera, actions: Actions): SVGElement {
  const onclick = (): void => { if (node.line > 0) actions.reveal(node.line); };
  const group = shape("g",
    {
      class: node.loop_depth > 0 ? "node loop" : "node", role: "button", tabindex: 0, transform: `translate(${[x - width / 2, y - HEIGHT / 2].join()})`,
      onclick,
      onkeydown: (event) => { if ((event as KeyboardEvent).key === "Enter") onclick(); },
      onkeyup: () => { camera.show(group); },
    },
    shape("title", {}, `${node.title}: ${grouped(node.instructions)} instructions, ${grouped(node.memory)} of memory`),
    shape("rect", { class: "box", width, height: HEIGHT, rx: 6 }),
    shape("rect", { class: "rail", x: 10, y: HEIGHT - 8, width: width - 20, height: 3 }),
    shape("rect", { class: "share", x: 10, y: HEIGHT - 8, width: ((width - 20) * node.memory) / (node.instructions || 1), height: 3 }),
    shape("text", { class: "label", x: 10, y: 16 }, shortened(node.title)),
    shape("text", { x: 10, y: 30 }, caption(node)));
  return group;
}
