/** A random forest (Breiman 2001), grown as scikit-learn's `RandomForestClassifier` grows one. */
import { range, rowOf, where, type Labels, type Matrix } from "../matrix.ts";
import type { Random } from "../random.ts";
import { mean } from "../statistics.ts";
import { Splitter, type Node, type Split } from "./splits.ts";

export interface ForestSettings {
  readonly trees: number;
  /** How many features are drawn for each split. */
  readonly features: number;
  readonly depth: number;
  /** Whether each tree sees a bootstrap sample, or every sample once. */
  readonly bootstrap: boolean;
}

/** The nodes of all trees. The first `trees` of them are the roots. */
export interface Forest {
  readonly trees: number;
  /** A node's left child, which its right child follows, or 0 for a leaf. */
  readonly children: Uint32Array;
  readonly features: Uint32Array;
  /** A split's threshold, or a leaf's share of positives. */
  readonly values: Float64Array;
}

/** `onBag` is told how often each sample was drawn for each tree. */
export function fitForest(
  x: Matrix,
  y: Labels,
  settings: ForestSettings,
  random: Random,
  onBag?: (draws: Uint32Array) => void,
): Forest {
  const { trees } = settings;
  const weights = new Uint32Array(x.rows).fill(1);
  const splitter = new Splitter(x, y, weights);
  const deck = Uint32Array.from(range(x.columns));
  const children = range(trees).fill(0);
  const features = range(trees).fill(0);
  const values = range(trees).fill(0);

  function nodeOf(samples: Uint32Array): Node {
    let draws = 0;
    let positives = 0;
    for (let i = 0; i < samples.length; i++) {
      draws += weights[samples[i]!]!;
      positives += weights[samples[i]!]! * y[samples[i]!]!;
    }
    return { samples, draws, positives };
  }

  /** If all the drawn features are constant in the node, it draws on until one is not. */
  function bestSplit(node: Node): Split | undefined {
    const best = { purity: -1, feature: -1, threshold: 0 };
    splitter.enter(node);
    for (let drawn = 0; drawn < deck.length; drawn++) {
      if (drawn >= settings.features && best.feature >= 0) break;
      const position = drawn + random.below(deck.length - drawn);
      const feature = deck[position]!;
      deck[position] = deck[drawn]!;
      deck[drawn] = feature;
      splitter.improve(best, feature);
    }
    splitter.leave();
    return best.feature >= 0 ? best : undefined;
  }

  for (let root = 0; root < trees; root++) {
    if (settings.bootstrap) {
      weights.fill(0);
      for (let draw = 0; draw < x.rows; draw++) weights[random.below(x.rows)]!++;
    }
    onBag?.(weights);
    const drawn = Uint32Array.from(where(weights, (weight) => weight > 0));
    const pending = [{ at: root, depth: 0, samples: drawn as Uint32Array }];

    for (let next = pending.pop(); next; next = pending.pop()) {
      const { at, depth, samples } = next;
      const node = nodeOf(samples);
      const isMixed = node.positives > 0 && node.positives < node.draws;
      const split = isMixed && depth < settings.depth ? bestSplit(node) : undefined;
      values[at] = split ? split.threshold : node.positives / node.draws;
      if (!split) continue;

      const left = children.length;
      features[at] = split.feature;
      children[at] = left;
      for (const list of [children, features, values]) list.push(0, 0);
      const border = partition(samples, x, split);
      pending.push(
        { at: left, depth: depth + 1, samples: samples.subarray(0, border) },
        { at: left + 1, depth: depth + 1, samples: samples.subarray(border) },
      );
    }
  }

  return {
    trees,
    children: Uint32Array.from(children),
    features: Uint32Array.from(features),
    values: Float64Array.from(values),
  };
}

/** Few trees leave out all of a large group, and the vote of so few is too coarse to use. */
const FEWEST_JUDGES_OF_A_GROUP = 10;

/** The forest, and each sample's vote by the trees that left out all of its group, if all have such. */
export function fitBaggedForest(
  x: Matrix,
  y: Labels,
  settings: ForestSettings,
  random: Random,
  groups: readonly string[] | null = null,
) {
  const unitOf = (row: number) => groups?.[row] ?? row;
  const judges = range(x.rows).map((): number[] => []);
  let root = 0;
  const fitted = fitForest(x, y, settings, random, (draws) => {
    const seen = new Set(where(draws, (times) => times > 0).map(unitOf));
    for (let row = 0; row < x.rows; row++) if (!seen.has(unitOf(row))) judges[row]!.push(root);
    root++;
  });
  const fewest = groups ? FEWEST_JUDGES_OF_A_GROUP : 1;
  if (judges.some(({ length }) => length < fewest)) return { fitted, outOfBag: undefined };
  const outOfBag = Float64Array.from(judges, (roots, row) => {
    const sample = rowOf(x, row);
    return mean(roots.map((own) => leafOf(fitted, own, sample)));
  });
  return { fitted, outOfBag };
}

/** How many splits use each feature, as a share of all. */
export function splitShares({ children, features }: Forest, width: number): Float64Array {
  const splits = where(children, (child) => child !== 0);
  const shares = new Float64Array(width);
  for (const node of splits) shares[features[node]!]! += 1 / splits.length;
  return shares;
}

/** Moves the samples that go left to the front, and counts them. */
function partition(samples: Uint32Array, x: Matrix, { feature, threshold }: Split): number {
  let border = 0;
  for (let i = 0; i < samples.length; i++) {
    const sample = samples[i]!;
    if (x.values[sample * x.columns + feature]! > threshold) continue;
    samples[i] = samples[border]!;
    samples[border++] = sample;
  }
  return border;
}

/** The mean, over the trees, of the share of positives in the sample's leaf. */
export function vote(forest: Forest, sample: Float64Array): number {
  let total = 0;
  for (let root = 0; root < forest.trees; root++) total += leafOf(forest, root, sample);
  return total / forest.trees;
}

function leafOf({ children, features, values }: Forest, root: number, sample: Float64Array) {
  let at = root;
  while (children[at] !== 0) at = children[at]! + (sample[features[at]!]! > values[at]! ? 1 : 0);
  return values[at]!;
}
