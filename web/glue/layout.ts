// Lays out a graph with dagre.

import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from "@dagrejs/dagre";

import type { Placement, LayoutInput } from "./types";

export function layOut({ is_downward, boxes, arrows }: LayoutInput): Placement {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  const direction = is_downward
    ? { rankdir: "TB" as const, ranksep: 26 }
    : { rankdir: "LR" as const, ranksep: 56 };
  graph.setGraph({ ...direction, nodesep: 20, edgesep: 14, marginx: 14, marginy: 14 });
  for (const [index, box] of boxes.entries()) graph.setNode(String(index), box);
  // Given first, a back edge runs beside its loop and crosses less. Turned round, it keeps the
  // loop's header above the body.
  for (const isBackward of [true, false]) {
    for (const [index, { from, to, is_backward }] of arrows.entries()) {
      if (is_backward !== isBackward || from === to) continue;
      if (isBackward) graph.setEdge(String(to), String(from), { weight: 1 }, String(index));
      else graph.setEdge(String(from), String(to), { weight: 3 }, String(index));
    }
  }
  layout(graph);

  const routes = new Map(graph.edges().map((edge) => [Number(edge.name), graph.edge(edge).points]));
  const { width = 0, height = 0 } = graph.graph();
  return {
    size: { width, height },
    centres: boxes.map((_box, index) => {
      const { x = 0, y = 0 } = graph.node(String(index));
      return { x, y };
    }),
    routes: arrows.map(({ is_backward }, index) => {
      const route = routes.get(index) ?? [];
      return is_backward ? route.toReversed() : route;
    }),
  };
}
