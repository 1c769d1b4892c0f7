import fc from "fast-check";
import { expect, test } from "vitest";
import cases from "../fixtures/pca.json" with { type: "json" };
import { addScaled, dot, fromRows, rowsOf } from "../matrix.ts";
import { principalComponents, project } from "./pca.ts";

/** The largest difference, as a share of the largest expected value where that exceeds 1. */
function gap(ours, theirs) {
  expect(ours).toHaveLength(theirs.length);
  const differences = theirs.map((value, i) => Math.abs(ours[i] - value));
  return Math.max(...differences) / Math.max(1, ...theirs.map(Math.abs));
}

// scikit-learn also makes the heaviest loading positive, so even the signs must agree.
test.each(cases)("matches scikit-learn: $name", async (expected) => {
  const fitted = await principalComponents(fromRows(expected.x));
  const scores = expected.unseen.flatMap((row) => [...project(Float64Array.from(row), fitted)]);
  const shares = fitted.variances.map((variance) => variance / fitted.total);

  expect(gap(fitted.loadings.values, expected.loadings.flat())).toBeLessThan(1e-8);
  expect(gap(fitted.variances, expected.variances)).toBeLessThan(1e-8);
  expect(gap(shares, expected.shares)).toBeLessThan(1e-8);
  expect(gap(scores, expected.scores.flat())).toBeLessThan(1e-8);
});

test("stops at a number of components or a share of the variance, whichever is first", async () => {
  const { x, shares } = cases[0];
  const kept = async (wanted) => (await principalComponents(fromRows(x), wanted)).variances.length;
  const two = shares[0] + shares[1];
  expect(await kept({ share: two - 1e-6 })).toBe(2);
  expect(await kept({ share: two + 1e-6 })).toBe(3);
  expect(await kept({ share: two + 1e-6, components: 1 })).toBe(1);
  expect(await kept({ share: 1 })).toBe(shares.length);
});

test("of loadings that are equally heavy, the first is positive", async () => {
  const { loadings } = await principalComponents(
    fromRows([0.1, 0.7, 0.3].map((value) => [value, 1 - value])),
  );
  expect([...loadings.values].map(Math.sign)).toEqual([1, -1]);
});

test("components are orthonormal, fewer than the samples, and give the samples back", async () => {
  const tables = fc.integer({ min: 1, max: 7 }).chain((width) => {
    const row = fc.array(fc.nat(4), { minLength: width, maxLength: width });
    return fc.array(row, { minLength: 1, maxLength: 7 });
  });
  const property = fc.asyncProperty(tables, async (rows) => {
    const fitted = await principalComponents(fromRows(rows));
    const loadings = [...rowsOf(fitted.loadings)];
    expect(loadings.length).toBeLessThan(rows.length);
    for (const a of loadings) {
      for (const b of loadings) expect(dot(a, b)).toBeCloseTo(a === b ? 1 : 0, 8);
    }
    for (const row of rows) {
      const rebuilt = fitted.centre.slice();
      project(Float64Array.from(row), fitted).forEach((s, k) => addScaled(rebuilt, s, loadings[k]));
      expect(gap(rebuilt, row)).toBeLessThan(1e-8);
    }
  });
  await fc.assert(property, { seed: 1 });
});
