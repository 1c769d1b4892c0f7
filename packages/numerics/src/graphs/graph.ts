/** A simple undirected graph: for each node, its neighbours in ascending order. */
export type Graph = readonly Uint32Array[];

/** Repeated edges count once, whichever way round they are, and self-loops not at all. */
export function graphOf(nodes: number, edges: Iterable<readonly [number, number]>): Graph {
  const neighbours = Array.from({ length: nodes }, () => new Set<number>());
  for (const [a, b] of edges) {
    if (a === b) continue;
    neighbours[a]!.add(b);
    neighbours[b]!.add(a);
  }
  return neighbours.map((set) => Uint32Array.from(set).sort());
}

export function degrees(graph: Graph): Float64Array {
  return Float64Array.from(graph, ({ length }) => length);
}

/** The share of the pairs of each node's neighbours that are linked, or 0 without a pair. */
export function clustering(graph: Graph): Float64Array {
  const neighbourOf = new Int32Array(graph.length).fill(-1);
  return Float64Array.from(graph, (neighbours, node) => {
    for (const neighbour of neighbours) neighbourOf[neighbour] = node;
    let links = 0;
    for (const neighbour of neighbours) {
      for (const other of graph[neighbour]!) if (neighbourOf[other] === node) links++;
    }
    return links === 0 ? 0 : links / (neighbours.length * (neighbours.length - 1));
  });
}
