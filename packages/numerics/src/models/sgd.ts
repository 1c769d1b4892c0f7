/**
 * Logistic regression with an L1 penalty by stochastic gradient descent, as scikit-learn's
 * `SGDClassifier(loss="log_loss", penalty="l1")` does it. This is the plain double-precision twin
 * of the kernel behind `sgd-lanes.ts`.
 *
 * It stops on the loss alone, like scikit-learn 1.7. Version 1.9 adds the penalty to that loss.
 */
import { LRUCache } from "lru-cache";
import { dot, range, rowsOf, type Indices, type Labels, type Matrix } from "../matrix.ts";
import { Random } from "../random.ts";
import { logLoss, sigmoid, type Linear } from "./linear.ts";

export interface SgdSettings {
  readonly alpha: number;
  readonly epochs: number;
  /** How far an epoch's mean loss must fall below the best so far to count as progress. */
  readonly tolerance: number;
  /** The order of the samples in an epoch. */
  readonly order: (epoch: number) => Indices;
}

export interface SgdFit extends Linear {
  readonly epochs: number;
}

const PATIENCE = 5;

/** Ends a fit after five epochs in a row without progress. */
export class StoppingRule {
  #best = Infinity;
  #stalled = 0;

  constructor(private readonly tolerance: number) {}

  stopsAfter(meanLoss: number): boolean {
    this.#stalled = meanLoss <= this.#best - this.tolerance ? 0 : this.#stalled + 1;
    this.#best = Math.min(this.#best, meanLoss);
    return this.#stalled >= PATIENCE;
  }
}

/** The rate of the update after `done` others: Bottou's schedule, which starts at alpha^(-1/4). */
export function learningRate(alpha: number, done: number): number {
  return 1 / (alpha * (Math.sqrt(Math.sqrt(alpha)) / alpha + done));
}

/** A search asks again in every generation, for each size that its folds have. */
const recentOrders = new LRUCache<string, SgdSettings["order"]>({ max: 8 });

/** A fresh shuffle for each epoch, the same for every fit with this seed and number of samples. */
export function shuffledOrders(samples: number, seed: number): (epoch: number) => Indices {
  const key = `${samples} ${seed}`;
  if (!recentOrders.has(key)) recentOrders.set(key, drawOrders(samples, seed));
  return recentOrders.get(key)!;
}

function drawOrders(samples: number, seed: number): SgdSettings["order"] {
  const random = new Random("sgd", seed);
  const orders: Indices[] = [];
  return (epoch) => {
    while (orders.length <= epoch) orders.push(random.shuffle(range(samples)));
    return orders[epoch]!;
  };
}

/** A fit in progress. */
class Descent {
  readonly weights: Float64Array;
  intercept = 0;
  #updates = 0;
  // The cumulative penalty of Tsuruoka et al. (2009): what is due to any weight, and what each got.
  #due = 0;
  readonly #applied: Float64Array;

  constructor(
    features: number,
    private readonly alpha: number,
  ) {
    this.weights = new Float64Array(features);
    this.#applied = new Float64Array(features);
  }

  /** Learns from one sample, and returns the loss that it had before. */
  update(sample: Float64Array, label: number): number {
    const { weights, alpha } = this;
    const applied = this.#applied;
    const logOdds = dot(weights, sample) + this.intercept;
    const rate = learningRate(alpha, this.#updates++);
    const step = rate * (label - sigmoid(logOdds));
    const due = (this.#due += rate * alpha);
    this.intercept += step;

    for (let j = 0; j < sample.length; j++) {
      const moved = weights[j]! + step * sample[j]!;
      const penalty = Math.min(Math.max(moved, applied[j]! - due), applied[j]! + due);
      weights[j] = moved - penalty;
      applied[j]! -= penalty;
    }
    return logLoss(logOdds, label);
  }
}

export function fitSgd(x: Matrix, y: Labels, settings: SgdSettings): SgdFit {
  const { alpha, epochs: mostEpochs, tolerance, order } = settings;
  const samples = [...rowsOf(x)];
  const descent = new Descent(x.columns, alpha);
  const rule = new StoppingRule(tolerance);
  let epochs = 0;

  while (epochs < mostEpochs) {
    const loss = lossOfEpoch(descent, samples, y, order(epochs++));
    if (rule.stopsAfter(loss / samples.length)) break;
  }
  return { weights: descent.weights, intercept: descent.intercept, epochs };
}

function lossOfEpoch(
  descent: Descent,
  samples: readonly Float64Array[],
  y: Labels,
  order: Indices,
) {
  let loss = 0;
  for (const index of order) loss += descent.update(samples[index]!, y[index]!);
  return loss;
}
