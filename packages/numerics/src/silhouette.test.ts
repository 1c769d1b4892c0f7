import fc from "fast-check";
import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { expect, test } from "vitest";
import { fromRows, range } from "./matrix.ts";
import { Random } from "./random.ts";
import { silhouettes } from "./silhouette.ts";
import { mean } from "./statistics.ts";

const silhouetteOf = (rows, labels) =>
  silhouettes(fromRows(rows), Uint8Array.from(labels))(range(rows[0].length));

/** The kernel's twin: the definition, in double precision, with a library's decomposition. */
function byDefinition(rows, labels) {
  const centred = new Matrix(rows).center("column");
  const axes = new SingularValueDecomposition(centred, { autoTranspose: true })
    .rightSingularVectors;
  const points = centred.mmul(axes).to2DArray();
  const distance = ([x, y = 0]: number[], [u, v = 0]: number[]) => Math.hypot(x - u, y - v);
  return mean(
    points.map((point, i) => {
      const to = (isOwn) =>
        points
          .filter((_, j) => j !== i && (labels[j] === labels[i]) === isOwn)
          .map((other) => distance(point, other));
      if (to(true).length === 0) return 0;
      const [near, far] = [mean(to(true)), mean(to(false))];
      return (far - near) / Math.max(near, far);
    }),
  );
}

const example = [
  [0, 0, 1],
  [1, 0, 0],
  [0, 2, 1],
  [4, 3, 0],
  [5, 5, 2],
  [3, 6, 1],
];
const classes = [0, 0, 0, 1, 1, 1];

test.each([1, 1e-30, 1e30])("a worked example gives 0.59359 in units of %d", (unit) => {
  const rows = example.map((row) => row.map((value) => value * unit));
  expect(silhouetteOf(rows, classes)).toBeCloseTo(0.59359, 5);
});

test("the kernel follows the definition at any number of samples and features", () => {
  const sizes = [fc.integer({ min: 4, max: 45 }), fc.integer({ min: 1, max: 22 })] as const;
  fc.assert(
    fc.property(...sizes, fc.nat(), (samples, features, seed) => {
      const random = new Random(seed);
      const labels = range(samples).map((i) => (i < 2 ? i : random.below(2)));
      const rows = labels.map((label) => range(features).map(() => 9 + label + random.normal()));
      expect(silhouetteOf(rows, labels)).toBeCloseTo(byDefinition(rows, labels), 4);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("constant and repeated columns add nothing", () => {
  const line = example.map(([value]) => [value]);
  const padded = example.map(([value]) => [value, 7, value, 3 * value]);
  expect(silhouetteOf(padded, classes)).toBeCloseTo(byDefinition(line, classes), 5);
  expect(
    silhouetteOf(
      example.map(() => [7, 0]),
      classes,
    ),
  ).toBe(0);
});

test("a score does not depend on what the kernel did before", () => {
  const rate = silhouettes(fromRows(example), Uint8Array.from(classes));
  const before = rate([0, 2]);
  const random = new Random(1);
  const wide = range(900).map(() => range(60).map(() => random.normal()));
  silhouetteOf(
    wide,
    wide.map((_, i) => i % 2),
  );
  expect(rate([0, 2])).toBe(before);
});
