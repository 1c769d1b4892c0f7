import type { Graph } from "./graph.ts";

export interface Centralities {
  /** The share of shortest paths that pass through a node, averaged over pairs of other nodes. */
  readonly betweenness: Float64Array;
  /** One over the mean distance to the nodes in reach, times the share that are in reach. */
  readonly closeness: Float64Array;
}

/**
 * Both from one breadth-first search per node (Brandes 2001; Wasserman and Faust 1994).
 * graphology is not used because it counts paths in 32 bits, which a long enough network overflows.
 */
export function centralities(graph: Graph): Centralities {
  const nodes = graph.length;
  const starts = new Uint32Array(nodes + 1);
  for (const [node, { length }] of graph.entries()) starts[node + 1] = starts[node]! + length;
  const ends = new Uint32Array(starts[nodes]!);
  for (const [node, neighbours] of graph.entries()) ends.set(neighbours, starts[node]);

  const betweenness = new Float64Array(nodes);
  const distances = new Int32Array(nodes);
  const paths = new Float64Array(nodes);
  const queue = new Uint32Array(nodes);
  // The far ends of the edges on shortest paths, in the order of the queue.
  const onward = new Uint32Array(ends.length);
  const onwardStarts = new Uint32Array(nodes + 1);
  const credit = new Float64Array(nodes);

  /** Returns how many nodes it reached. */
  function explore(source: number): number {
    distances.fill(-1);
    paths.fill(0);
    distances[source] = 0;
    paths[source] = 1;
    queue[0] = source;
    let reached = 1;
    let found = 0;
    for (let place = 0; place < reached; place++) {
      const node = queue[place]!;
      const further = distances[node]! + 1;
      for (let edge = starts[node]!, last = starts[node + 1]!; edge < last; edge++) {
        const next = ends[edge]!;
        if (distances[next]! < 0) {
          distances[next] = further;
          queue[reached++] = next;
        } else if (distances[next] !== further) continue;
        paths[next]! += paths[node]!;
        onward[found++] = next;
      }
      onwardStarts[place + 1] = found;
    }
    return reached;
  }

  const closeness = Float64Array.from(graph, (_, source) => {
    const others = explore(source) - 1;
    let totalDistance = 0;
    for (let place = others; place > 0; place--) {
      const node = queue[place]!;
      let passed = 0;
      for (let edge = onwardStarts[place]!; edge < onwardStarts[place + 1]!; edge++) {
        passed += credit[onward[edge]!]!;
      }
      betweenness[node]! += paths[node]! * passed;
      credit[node] = passed + 1 / paths[node]!;
      totalDistance += distances[node]!;
    }
    return others === 0 ? 0 : (others / totalDistance) * (others / (nodes - 1));
  });

  const pairs = Math.max(1, (nodes - 1) * (nodes - 2));
  return { betweenness: betweenness.map((total) => total / pairs), closeness };
}
