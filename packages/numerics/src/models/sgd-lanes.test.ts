import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { auc } from "../auc.ts";
import { distance } from "../fixtures/distance.ts";
import { fits } from "../fixtures/sgd-by-loss.json";
import { coefficientsOf, labels, settings, tables } from "../fixtures/sgd.ts";
import { labelsAt, range, rowsOf, submatrix, zeros } from "../matrix.ts";
import { Random } from "../random.ts";
import { mean, standardDeviation, sum } from "../statistics.ts";
import { margin } from "./linear.ts";
import { fitSgdLanes, validateSgd } from "./sgd-lanes.ts";
import { fitSgd, shuffledOrders } from "./sgd.ts";

const everyRow = range(labels.length);

/** A low rate, at which rounding errors die away instead of growing. */
const gentle = (rows) => ({ ...settings, alpha: 0.01, order: shuffledOrders(rows.length, 1) });

function generated(samples, features, scale = 1) {
  const random = new Random(samples, features);
  const x = zeros(samples, features);
  x.values.set(x.values.map(() => scale * random.next()));
  const y = Uint8Array.from(rowsOf(x), (row) => Number(random.chance(row[0] / scale)));
  return { x, y };
}

function expectLikeTwin({ x, y }, rows, subsets, given, allowed) {
  const found = fitSgdLanes(x, y, rows, subsets, given);
  for (const [index, subset] of subsets.entries()) {
    const twin = fitSgd(submatrix(x, rows, subset), labelsAt(y, rows), given);
    expect(found[index].epochs).toBe(twin.epochs);
    expect(distance(coefficientsOf(found[index]), coefficientsOf(twin))).toBeLessThan(allowed);
  }
}

describe("against the plain twin", () => {
  test("on some of the rows, with subsets of every width from none", () => {
    const rows = everyRow.filter((row) => row % 5).toReversed();
    const subsets = range(23).map((size) => new Random(size).sample(40, size));
    expectLikeTwin({ x: tables.scaled, y: labels }, rows, subsets, gentle(rows), 1e-5);
  });

  test("on every fit that does not magnify rounding, raw counts included", () => {
    const calm = fits.filter(({ sensitivity }) => sensitivity < 1e-14);
    expect(calm).toHaveLength(47);
    for (const { table, subset, alpha } of calm) {
      const data = { x: tables[table], y: labels };
      expectLikeTwin(data, everyRow, [subset], { ...settings, alpha }, 1e-3);
    }
  });

  test("on subsets wider than a batch", () => {
    const subsets = [range(1000), [7], range(300), range(999), range(256)];
    expectLikeTwin(generated(30, 1000, 0.05), range(30), subsets, gentle(range(30)), 1e-4);
  });

  test("on 20,000 samples, whose loss would overflow a plain product", () => {
    const rows = range(20_000);
    expectLikeTwin(generated(rows.length, 3), rows, [[0, 1, 2], [1]], gentle(rows), 1e-3);
  });

  test("chaotic fits differ one by one, but are as good and as long on average", () => {
    const x = tables.logs;
    const subsets = range(150).map((seed) => new Random(seed).sample(40, 8));
    const lanes = fitSgdLanes(x, labels, everyRow, subsets, settings);
    const gaps = subsets.map((subset, index) => {
      const part = submatrix(x, everyRow, subset);
      const areaOf = (fit) =>
        auc(
          Float64Array.from(rowsOf(part), (s) => margin(fit, s)),
          labels,
        );
      const [lane, twin] = [lanes[index], fitSgd(part, labels, settings)];
      return { area: areaOf(lane) - areaOf(twin), epochs: lane.epochs - twin.epochs };
    });
    for (const key of ["area", "epochs"]) {
      const values = gaps.map((gap) => gap[key]);
      const error = standardDeviation(values) / Math.sqrt(values.length);
      expect(Math.abs(mean(values))).toBeLessThan(3 * error);
    }
  });
});

describe("a lane's bits", () => {
  const capped = { ...settings, epochs: 20 };
  const fitAll = (x, subsets) => fitSgdLanes(x, labels, everyRow, subsets, capped);

  test("do not depend on its neighbours or its place", () => {
    const subset = fc.uniqueArray(fc.nat(39), { maxLength: 40, size: "medium" });
    const subsets = fc.array(subset, { minLength: 1, maxLength: 70, size: "max" });
    const property = fc.property(fc.constantFrom(...Object.keys(tables)), subsets, (name, all) => {
      const alone = all.map((one) => fitAll(tables[name], [one])[0]);
      expect(fitAll(tables[name], all)).toEqual(alone);
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test("survive a neighbour that overflows", () => {
    const x = { ...tables.logs, values: tables.logs.values.map((v, i) => (i % 40 ? v : 1e300)) };
    const [broken, sound] = fitAll(x, [[0, 1, 2], [3]]);
    expect(broken.intercept).toBeNaN();
    expect(sound).toEqual(fitAll(tables.logs, [[3]])[0]);
  });

  test("do not depend on what an earlier call left in memory", () => {
    const before = fitAll(tables.logs, [[1, 2, 3], [4]]);
    const { x, y } = generated(400, 200, 1e30);
    fitSgdLanes(x, y, range(400), [range(200)], gentle(range(400)));
    expect(fitAll(tables.logs, [[1, 2, 3], [4]])).toEqual(before);
  });
});

test("cross-validation scores each fold with its own fit, and sums the weights", () => {
  const x = tables.scaled;
  const folds = [3, 4, 7].map((step) => ({
    training: everyRow.filter((row) => row % step),
    test: everyRow.filter((row) => row % step === 0),
  }));
  const subsets = range(11).map((size) => new Random(size).sample(40, size));
  const settingsFor = (samples) => gentle(range(samples));

  for (const [index, found] of [...validateSgd(x, labels, folds, settingsFor)(subsets)].entries()) {
    const subset = subsets[index];
    const fits = folds.map(
      ({ training }) => fitSgdLanes(x, labels, training, [subset], gentle(training))[0],
    );
    const scores = folds.flatMap(({ test: held }, fold) =>
      Array.from(rowsOf(submatrix(x, held, subset)), (sample) => margin(fits[fold], sample)),
    );
    expect([...found.scores]).toEqual(scores);
    expect([...found.weights]).toEqual(subset.map((_, j) => sum(fits.map((f) => f.weights[j]))));
  }
});

test("no subsets give no fits", () => {
  expect(fitSgdLanes(tables.scaled, labels, everyRow, [], settings)).toEqual([]);
});
