import { range, type Labels } from "./matrix.ts";
import { Random } from "./random.ts";

export interface CohortSettings {
  readonly samples: number;
  readonly features: number;
  readonly biomarkers: number;
  /** The gap between the classes in a biomarker's log abundance, in standard deviations. */
  readonly effect: number;
  /** The typical number of reads in a sample. */
  readonly depth: number;
  /** Samples per subject. They share a label and part of their composition. */
  readonly replicates: number;
}

export interface SimulatedCohort {
  readonly labels: Labels;
  /** The planted features, with +1 where the positive class has more and -1 where it has less. */
  readonly planted: ReadonlyMap<number, number>;
  readonly counts: Iterable<Float64Array>;
}

/** The spread of log abundance between features, and of one feature between samples. */
const BETWEEN_FEATURES = 2;
const BETWEEN_SAMPLES = 1.5;
/** The share of a feature's variance that a subject's samples have in common. */
const WITHIN_SUBJECT = 0.7;

/**
 * Log-normal abundances, from which each sample's reads are drawn. Rarer features are more often
 * absent altogether. Biomarkers are planted among the more abundant quarter, and are never absent.
 */
export function simulateCohort(settings: CohortSettings, seed: string): SimulatedCohort {
  const { samples, features, biomarkers, effect, depth, replicates } = settings;
  const random = new Random(seed);
  const baseline = Float64Array.from(
    { length: features },
    () => BETWEEN_FEATURES * random.normal(),
  );
  const abundant = range(features).toSorted((a, b) => baseline[b]! - baseline[a]!);
  const chosen = random.sample(Math.max(Math.ceil(features / 4), biomarkers), biomarkers);
  const planted = new Map(chosen.map((rank, index) => [abundant[rank]!, index % 2 ? -1 : 1]));
  const occupancy = baseline.map((value, j) => (planted.has(j) ? 1 : 1 / (1 + Math.exp(-value))));
  const labels = Uint8Array.from({ length: samples }, (_, i) => Math.floor(i / replicates) % 2);

  function* counts(): Generator<Float64Array> {
    let subject = baseline;
    for (const [index, label] of labels.entries()) {
      if (index % replicates === 0) subject = baseline.map(() => random.normal());
      const abundance = baseline.map((centre, j) => {
        if (!random.chance(occupancy[j]!)) return 0;
        const own = Math.sqrt(1 - WITHIN_SUBJECT) * random.normal();
        const shift = (planted.get(j) ?? 0) * effect * (label - 0.5);
        const deviation = Math.sqrt(WITHIN_SUBJECT) * subject[j]! + own + shift;
        return Math.exp(centre + BETWEEN_SAMPLES * deviation);
      });
      yield drawReads(abundance, Math.ceil(depth * Math.exp(0.3 * random.normal())), random);
    }
  }
  return { labels, planted, counts: counts() };
}

/** A multinomial draw: sorted uniform points, from the largest down, fall on the features in turn. */
function drawReads(abundance: Float64Array, reads: number, random: Random): Float64Array {
  let total = 0;
  const edges = abundance.map((value) => (total += value));
  const counts = new Float64Array(abundance.length);
  let feature = abundance.length - 1;
  let point = total;
  for (let left = reads; left > 0; left--) {
    point *= Math.exp(Math.log(1 - random.next()) / left);
    while (feature > 0 && edges[feature - 1]! >= point) feature--;
    counts[feature]!++;
  }
  return counts;
}
