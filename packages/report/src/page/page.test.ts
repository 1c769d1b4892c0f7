import fc from "fast-check";
import { expect, test } from "vitest";
import { lanesOf } from "./graph.ts";
import { merged } from "./remarks.ts";

test("no step of the graph stands on a line that passes it", () => {
  const graphs = fc
    .array(fc.array(fc.nat(), { maxLength: 3 }), { maxLength: 20 })
    .map((rows) => rows.map((read, row) => (row === 0 ? [] : read.map((input) => input % row))));
  const property = fc.property(graphs, (inputs) => {
    const lanes = lanesOf(inputs);
    for (const [to, read] of inputs.entries()) {
      for (const from of read) expect(lanes.slice(from + 1, to)).not.toContain(lanes[from]);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("notes that differ in amounts give ranges, and names keep their digits", () => {
  const notes = ["1,200", "998", "1,050"].map((amount, run) => ({
    message: `dropped ${amount} features of 5000, such as "otu 7"`,
    tasks: [{ run }],
  }));
  expect(merged(notes)).toEqual({
    message: 'dropped 998 to 1,200 features of 5000, such as "otu 7"',
    tasks: [{ run: 0 }, { run: 1 }, { run: 2 }],
  });
});
