/** Finds a feature's best threshold for a node of a tree, by Gini impurity, without sorting. */
import type { Labels, Matrix } from "../matrix.ts";

/** A feature's distinct values, ascending, and each sample's position among them. */
interface Ranking {
  readonly levels: Float64Array;
  readonly ranks: Uint32Array;
  /** The samples above the lowest value. In a table of abundances they are few. */
  readonly raised: Uint32Array;
}

/** The samples that reach a node. */
export interface Node {
  readonly samples: Uint32Array;
  /** How many times they were drawn, in all, and how many of those draws are positive. */
  readonly draws: number;
  readonly positives: number;
}

export interface Split {
  /** Higher means purer children. */
  purity: number;
  feature: number;
  /** A value up to this goes left. */
  threshold: number;
}

export class Splitter {
  readonly #rankings: (Ranking | undefined)[];
  // By rank. They are all zero between calls.
  readonly #draws: Uint32Array;
  readonly #positives: Uint32Array;
  /** One bit for each rank that the node has, so that a small node skips the others. */
  readonly #occupied: Int32Array;

  /** How many times each sample was drawn, if it is in the current node, and otherwise 0. */
  readonly #present: Uint32Array;
  #node: Node = { samples: new Uint32Array(0), draws: 0, positives: 0 };

  /** `weights` holds how many times each sample was drawn for the tree being grown. */
  constructor(
    private readonly x: Matrix,
    private readonly y: Labels,
    private readonly weights: Uint32Array,
  ) {
    this.#rankings = Array.from({ length: x.columns });
    this.#draws = new Uint32Array(x.rows);
    this.#positives = new Uint32Array(x.rows);
    this.#present = new Uint32Array(x.rows);
    this.#occupied = new Int32Array(Math.ceil(x.rows / 32));
  }

  enter(node: Node): void {
    this.#node = node;
    const { samples } = node;
    for (let i = 0; i < samples.length; i++)
      this.#present[samples[i]!] = this.weights[samples[i]!]!;
  }

  leave(): void {
    const { samples } = this.#node;
    for (let i = 0; i < samples.length; i++) this.#present[samples[i]!] = 0;
  }

  /** Overwrites `best` if this feature splits the current node better. */
  improve(best: Split, feature: number): void {
    const { levels, ranks, raised } = (this.#rankings[feature] ??= rankingOf(this.x, feature));
    const { y } = this;
    const node = this.#node;
    const present = this.#present;
    const draws = this.#draws;
    const positives = this.#positives;
    const occupied = this.#occupied;

    // Only raised samples in the node are counted, from the shorter list. The rest start on the left.
    const samples = raised.length < node.samples.length ? raised : node.samples;
    let left = node.draws;
    let leftPositives = node.positives;
    for (let i = 0; i < samples.length; i++) {
      const sample = samples[i]!;
      const rank = ranks[sample]!;
      const weight = present[sample]!;
      if (rank === 0 || weight === 0) continue;
      const positive = weight * y[sample]!;
      draws[rank]! += weight;
      positives[rank]! += positive;
      left -= weight;
      leftPositives -= positive;
      occupied[rank >> 5]! |= 1 << (rank & 31);
    }

    let previous = 0;
    for (let word = 0; left < node.draws; word++) {
      for (let bits = occupied[word]!; bits !== 0; bits &= bits - 1) {
        const rank = 32 * word + 31 - Math.clz32(bits & -bits);
        if (left > 0) {
          // With two classes, the children's weighted impurity falls exactly as this rises.
          const rightPositives = node.positives - leftPositives;
          const purity =
            (leftPositives * leftPositives) / left +
            (rightPositives * rightPositives) / (node.draws - left);
          if (purity > best.purity) {
            best.purity = purity;
            best.feature = feature;
            best.threshold = between(levels[previous]!, levels[rank]!);
          }
        }
        left += draws[rank]!;
        leftPositives += positives[rank]!;
        draws[rank] = positives[rank] = 0;
        previous = rank;
      }
      occupied[word] = 0;
    }
  }
}

/** The midpoint of two neighbouring doubles can round to the upper one. */
function between(low: number, high: number): number {
  const middle = low / 2 + high / 2;
  return middle >= low && middle < high ? middle : low;
}

function rankingOf({ rows, columns, values }: Matrix, feature: number): Ranking {
  const column = new Float64Array(rows);
  let lowest = Infinity;
  for (let row = 0; row < rows; row++) {
    column[row] = values[row * columns + feature]!;
    lowest = Math.min(lowest, column[row]!);
  }
  const raised: number[] = [];
  for (let row = 0; row < rows; row++) if (column[row]! > lowest) raised.push(row);

  const sorted = new Float64Array(raised.length + 1).fill(lowest);
  for (let i = 0; i < raised.length; i++) sorted[i] = column[raised[i]!]!;
  sorted.sort();
  let distinct = 1;
  for (let i = 1; i < sorted.length; i++) {
    if (sorted[i] !== sorted[i - 1]) sorted[distinct++] = sorted[i]!;
  }

  const ranks = new Uint32Array(rows);
  for (const row of raised) {
    let low = 0;
    for (let high = distinct - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (sorted[middle]! < column[row]!) low = middle + 1;
      else high = middle;
    }
    ranks[row] = low;
  }
  return { levels: sorted.subarray(0, distinct), ranks, raised: new Uint32Array(raised) };
}
