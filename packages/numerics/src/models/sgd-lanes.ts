/** Many SGD fits at once, in single precision, on the SIMD kernel in `kernels/sgd.ts`. */
import { Kernel, type Address } from "../kernels/kernel.ts";
import binary from "../kernels/sgd.wasm";
import type { Division, Indices, Labels, Matrix } from "../matrix.ts";
import { Batches, type BatchExports, type Validation } from "./batch.ts";
import type { SgdFit, SgdSettings } from "./sgd.ts";

interface SgdExports extends BatchExports {
  begin: () => void;
  enterFold: (alpha: number) => void;
  epoch: (mostEpochs: number, tolerance: number) => number;
  order: Address;
  epochs: Address;
}

const kernel = new Kernel<SgdExports>(binary);

/** Fits each subset of columns to the given rows. */
export function fitSgdLanes(
  x: Matrix,
  y: Labels,
  rows: Indices,
  subsets: readonly Indices[],
  settings: SgdSettings,
): SgdFit[] {
  const fits = validateSgd(x, y, [{ training: rows, test: [] }], () => settings)(subsets);
  return Array.from(fits, ({ weights, intercept, epochs }) => ({ weights, intercept, epochs }));
}

/** Returns a function that cross-validates subsets. `epochs` is of the last fold. */
export function validateSgd(
  x: Matrix,
  y: Labels,
  folds: readonly Division[],
  settingsFor: (samples: number) => SgdSettings,
): (subsets: readonly Indices[]) => Iterable<Validation & SgdFit> {
  const batches = new Batches(kernel, x, y, folds);

  function run(subsets: readonly Indices[]) {
    const sgd = kernel.functions;
    batches.open(subsets);
    sgd.begin();
    const order = kernel.wordsAt(sgd.order);

    for (const [fold, { training }] of folds.entries()) {
      const settings = settingsFor(training.length);
      batches.enter(fold);
      sgd.enterFold(settings.alpha);
      for (let epoch = 0, running = subsets.length; running > 0; epoch++) {
        order.set(settings.order(epoch));
        running = sgd.epoch(settings.epochs, settings.tolerance);
      }
    }
    const epochs = kernel.wordsAt(sgd.epochs);
    return batches.results(subsets).map(({ scores, weights, intercept }, index) => {
      return { scores, weights, intercept, epochs: epochs[index]! };
    });
  }
  return (subsets) => batches.each(subsets, run);
}
