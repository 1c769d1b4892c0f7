/** Transforms of one sample's abundances, in place. They expect none negative, and one positive. */

export function relative(sample: Float64Array): void {
  let total = 0;
  for (let i = 0; i < sample.length; i++) total += sample[i]!;
  for (let i = 0; i < sample.length; i++) sample[i]! /= total;
}

export function presence(sample: Float64Array): void {
  for (let i = 0; i < sample.length; i++) sample[i] = sample[i]! > 0 ? 1 : 0;
}

/**
 * Natural logarithms. A pseudocount is added to every value. Without one, a zero becomes half of
 * the sample's smallest positive value, which suits counts and proportions alike.
 */
export function log(sample: Float64Array, pseudocount?: number): void {
  const added = pseudocount ?? 0;
  const ofZero = Math.log(pseudocount ?? smallestPositive(sample) / 2);
  for (let i = 0; i < sample.length; i++) {
    sample[i] = sample[i] === 0 ? ofZero : Math.log(sample[i]! + added);
  }
}

/** The centred log-ratio (Aitchison 1982), with zeros treated as in `log`. */
export function clr(sample: Float64Array, pseudocount?: number): void {
  log(sample, pseudocount);
  let total = 0;
  for (let i = 0; i < sample.length; i++) total += sample[i]!;
  const centre = total / sample.length;
  for (let i = 0; i < sample.length; i++) sample[i]! -= centre;
}

function smallestPositive(sample: Float64Array): number {
  let smallest = Infinity;
  for (let i = 0; i < sample.length; i++) {
    if (sample[i]! > 0 && sample[i]! < smallest) smallest = sample[i]!;
  }
  return smallest;
}
