import type { Graph } from "./graph.ts";

/**
 * The size of the largest clique that holds each node, by branch and bound with a greedy colouring
 * as the bound (Tomita and Seki 2003). The problem is NP-hard, so it gives `undefined` once it has
 * tested `budget` pairs of nodes for a link.
 */
export function cliqueLevels(graph: Graph, budget: number): Float64Array | undefined {
  const linked = graph.map((neighbours) => new Set(neighbours));
  const levels = new Float64Array(graph.length).fill(1);
  let spent = 0;

  function areLinked(a: number, b: number): boolean {
    spent++;
    return linked[a]!.has(b);
  }

  /** Sets of nodes with no link inside. A clique takes at most one node from each. */
  function colour(candidates: readonly number[]): number[][] {
    const colours: number[][] = [];
    for (const node of candidates) {
      const free = colours.find((members) => !members.some((other) => areLinked(node, other)));
      if (free) free.push(node);
      else colours.push([node]);
    }
    return colours;
  }

  function extend(clique: readonly number[], candidates: readonly number[]): void {
    if (candidates.length === 0) {
      for (const member of clique) levels[member] = Math.max(levels[member]!, clique.length);
    }
    const colours = colour(candidates);
    while (clique.length + colours.length > levels[clique[0]!]! && spent < budget) {
      const node = colours.at(-1)!.pop()!;
      if (colours.at(-1)!.length === 0) colours.pop();
      const remaining = colours.flat().filter((other) => areLinked(node, other));
      extend([...clique, node], remaining);
    }
  }

  const hubsFirst = (a: number, b: number) => graph[b]!.length - graph[a]!.length;
  for (const [node, neighbours] of graph.entries()) {
    if (neighbours.length >= levels[node]!) extend([node], [...neighbours].toSorted(hubsFirst));
    if (spent >= budget) return undefined;
  }
  return levels;
}
