import { expect, test } from "vitest";
import { perceptron as weka } from "../fixtures/curved.json";
import { onTestSamples, x, y } from "../fixtures/curved.ts";
import { range, rowOf, rowsOf } from "../matrix.ts";
import { rescale } from "../preparation/scaling.ts";
import { Random } from "../random.ts";
import { mean, sum } from "../statistics.ts";
import { sigmoid } from "./linear.ts";
import { fitPerceptron, respond } from "./perceptron.ts";

const usual = { hidden: 3, epochs: 500, rate: 0.3, momentum: 0.2 };

/** The kernel's twin in double precision. It takes its random numbers in the same order. */
function plainFit(scaling, { hidden, epochs, rate, momentum }, random) {
  const draw = (length) => range(length).map(() => 0.05 * (2 * random.next() - 1));
  const layers = [...range(x.columns + 3).map(() => draw(hidden)), draw(2)];
  const changes = layers.map((row) => row.map(() => 0));
  const [first, biases] = [x.columns + 1, x.columns + 3];
  const order = random.shuffle(range(x.rows));
  const move = (row, unit, step) =>
    (layers[row][unit] += changes[row][unit] = rate * step + momentum * changes[row][unit]);

  for (const i of range(epochs).flatMap(() => order)) {
    const inputs = [...rescale(rowOf(x, i).slice(), scaling), 1];
    const units = range(hidden).map((u) => sigmoid(sum(inputs.map((v, j) => v * layers[j][u]))));
    const errors = [0, 1].map((k) => {
      const output = sigmoid(
        sum(units.map((v, u) => v * layers[first + k][u])) + layers[biases][k],
      );
      return (Number(y[i] === k) - output) * output * (1 - output);
    });
    for (const [u, unit] of units.entries()) {
      const error = unit * (1 - unit) * sum(errors.map((own, k) => own * layers[first + k][u]));
      inputs.forEach((value, j) => move(j, u, error * value));
      errors.forEach((own, k) => move(first + k, u, own * unit));
    }
    errors.forEach((own, k) => move(biases, k, own));
  }
  return layers.flat();
}

test.each([1, 4, 9])("the kernel follows its twin, with %i hidden units", (hidden) => {
  const settings = { ...usual, hidden, epochs: 5 };
  const { weights, biases, scaling } = fitPerceptron(x, y, settings, new Random(1));
  const plain = plainFit(scaling, settings, new Random(1));
  expect([...weights.values, ...biases]).toEqual(plain.map((weight) => expect.closeTo(weight, 4)));

  const scaled = [...rowsOf(x)].map((sample) => rescale(sample.slice(), scaling)[4]);
  expect([Math.min(...scaled), Math.max(...scaled)]).toEqual([-1, 1].map((v) => expect.closeTo(v)));
});

test("its mean AUC over ten seeds is within 0.02 of Weka's", () => {
  const aucs = weka.map((_, seed) => {
    const fitted = fitPerceptron(x, y, usual, new Random(seed));
    return onTestSamples((sample) => respond(fitted, sample)).auc;
  });
  expect(Math.abs(mean(aucs) - mean(weka))).toBeLessThan(0.02);
});
