import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../matrix.ts";
import { sum } from "../statistics.ts";
import { cliqueLevels } from "./cliques.ts";
import { clustering, degrees, graphOf } from "./graph.ts";
import { centralities } from "./paths.ts";

const NODES = 9;
const all = range(NODES);
const pairsOf = (nodes) => nodes.flatMap((a) => nodes.filter((b) => a < b).map((b) => [a, b]));

/** Each measure from its definition, by listing every shortest path and every set of nodes. */
function byDefinition(edges) {
  const keys = new Set(edges.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const linked = ([a, b]) => a !== b && keys.has(`${a} ${b}`);
  const around = all.map((a) => all.filter((b) => linked([a, b])));

  function shortestPaths(from, to) {
    const seen = new Set();
    let paths = [[from]];
    while (paths.length > 0 && !paths.some((path) => path.at(-1) === to)) {
      for (const path of paths) seen.add(path.at(-1));
      paths = paths.flatMap((path) =>
        around[path.at(-1)].filter((next) => !seen.has(next)).map((next) => [...path, next]),
      );
    }
    return paths.filter((path) => path.at(-1) === to);
  }
  const routes = pairsOf(all)
    .map(([a, b]) => shortestPaths(a, b))
    .filter((paths) => paths.length > 0);
  const cliques = range(2 ** NODES)
    .map((bits) => all.filter((node) => (bits >> node) & 1))
    .filter((nodes) => pairsOf(nodes).every(linked));

  return all.map((node) => {
    const through = (paths) => paths.filter((p) => p.slice(1, -1).includes(node)).length;
    const own = routes.map(([path]) => path).filter((p) => p[0] === node || p.at(-1) === node);
    return [
      around[node].length,
      pairsOf(around[node]).filter(linked).length / pairsOf(around[node]).length || 0,
      sum(routes.map((paths) => through(paths) / paths.length)) / (((NODES - 1) * (NODES - 2)) / 2),
      own.length ** 2 / sum(own.map((path) => path.length - 1)) / (NODES - 1) || 0,
      Math.max(...cliques.filter((nodes) => nodes.includes(node)).map((nodes) => nodes.length)),
    ];
  });
}

test("each measure meets its definition, with loops, repeats and several components", () => {
  const node = fc.nat(NODES - 1);
  const lists = fc.array(fc.tuple(node, node), { maxLength: 70, size: "max" });
  const property = fc.property(lists, (edges) => {
    const graph = graphOf(NODES, edges);
    const { betweenness, closeness } = centralities(graph);
    const levels = cliqueLevels(graph, Infinity)!;
    const columns = [degrees(graph), clustering(graph), betweenness, closeness, levels];
    expect(all.map((own) => columns.map((column) => column[own]))).toEqual(
      byDefinition(edges).map((row) => row.map((value) => expect.closeTo(value, 12))),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("betweenness holds with more than 2^32 shortest paths", () => {
  // A chain of 40 diamonds. All paths between the 60 nodes on each side pass through node 60.
  const diamonds = range(40).flatMap((k) =>
    [1, 2].flatMap((side) => [0, 3].map((tip) => [3 * k + side, 3 * k + tip] as const)),
  );
  const { betweenness } = centralities(graphOf(121, diamonds));
  expect(betweenness[60]).toBeCloseTo((60 * 60 + 0.5 + 0.5) / ((120 * 119) / 2), 12);
});

test("the search for cliques stops at its budget", () => {
  expect(cliqueLevels(graphOf(NODES, pairsOf(all)), 20)).toBeUndefined();
});
