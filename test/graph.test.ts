import { expect, test } from "vitest";
import { graph } from "../dist/index.js";
import { project } from "./project.ts";

test("the graph shows includes, cases, gathers and leaks, and names stay text", async () => {
  const { path } = project({
    "inner.yaml": `
      params: { data: null }
      steps: { top: { use: select.kbest, data: $params.data, k: 2, leak: as published } }
      outputs: { top: $top }`,
    "workflow.yaml": `
      steps:
        end: { use: simulate, repeat: 3 }
        _in_: { include: inner.yaml, data: $end }
        both: { cases: { method: { '"]<img src=x>': $_in_, "direction TB": $end } } }
        taxa: { use: annotate, data: $both, over: [run] }
      outputs: { shares: $taxa.shares }`,
  });
  expect((await graph(path("workflow.yaml"))).split("\n")).toEqual([
    "flowchart TD",
    '  s0["end<br>simulate, 3 tasks"]',
    '  subgraph g0["#95;in#95;"]',
    '    s1["top<br>select.kbest, 3 tasks<br>declared leak"]',
    "  end",
    '  s2["taxa<br>annotate, 2 tasks"]',
    '  c0{{"method"}}',
    '  o0[/"shares"/]',
    "  s0 --> s1",
    '  s1 -->|"#34;#93;#60;img src=x#62;"| c0',
    '  s0 -->|"direction#32;TB"| c0',
    '  c0 -->|"over run"| s2',
    '  s2 -->|"shares"| o0',
    "  classDef leak stroke:#d55e00,stroke-width:3px",
    "  class s1 leak",
    "",
  ]);
});
