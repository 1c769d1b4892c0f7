/**
 * One epoch of online back-propagation, with a hidden unit in each lane.
 * `src/models/perceptron.ts` lays out the memory.
 *
 * The weights start the memory, in rows that are `width` bytes long: one for each input, the last
 * of which is the constant 1, then one for each of the two outputs, then one whose first two lanes
 * are the outputs' biases. Their last changes follow in the same shape, and then two more rows:
 * 1 for each real hidden unit, and the units' activations.
 */
import { splat, tailOf } from "./math/exponential";

const LANES: usize = 16;

@inline
function sigmoid(x: v128): v128 {
  const tail = tailOf(x);
  const numerator = v128.bitselect(splat(1), tail, f32x4.ge(x, splat(0)));
  return f32x4.div(numerator, f32x4.add(splat(1), tail));
}

@inline
function slope(activation: v128): v128 {
  return f32x4.mul(activation, f32x4.sub(splat(1), activation));
}

@inline
function total(lanes: v128): f32 {
  const low = f32x4.extract_lane(lanes, 0) + f32x4.extract_lane(lanes, 1);
  return low + f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3);
}

@inline
function move(weight: usize, changes: usize, step: v128, momentum: v128): void {
  const change = f32x4.add(step, f32x4.mul(momentum, v128.load(changes + weight)));
  v128.store(changes + weight, change);
  v128.store(weight, f32x4.add(v128.load(weight), change));
}

/** Each of the `count` samples is its inputs followed by its label. */
export function epoch(
  inputs: usize, width: usize, sample: usize, count: usize, rate: f32, momentum: f32
): void {
  const negative = inputs * width, positive = negative + width, biases = positive + width;
  const changes = biases + width;
  const isUnit = changes + changes, hidden = isUnit + width;
  const kept = splat(momentum);
  const rates = f32x4(rate, rate, 0, 0);

  for (let i: usize = 0; i < count; i++, sample += 4 * inputs + 4) {
    const labelAt = sample + 4 * inputs;
    let forNegative = splat(0), forPositive = splat(0);
    for (let unit: usize = 0; unit < width; unit += LANES) {
      let sum = splat(0);
      for (let at = sample, weight = unit; at < labelAt; at += 4, weight += width) {
        sum = f32x4.add(sum, f32x4.mul(v128.load32_splat(at), v128.load(weight)));
      }
      const activation = f32x4.mul(sigmoid(sum), v128.load(isUnit + unit));
      v128.store(hidden + unit, activation);
      forNegative = f32x4.add(forNegative, f32x4.mul(activation, v128.load(negative + unit)));
      forPositive = f32x4.add(forPositive, f32x4.mul(activation, v128.load(positive + unit)));
    }

    const label = load<f32>(labelAt);
    const sums = f32x4(total(forNegative), total(forPositive), 0, 0);
    const outputs = sigmoid(f32x4.add(sums, v128.load(biases)));
    const misses = f32x4.sub(f32x4(1 - label, label, 0, 0), outputs);
    const errors = f32x4.mul(rates, f32x4.mul(misses, slope(outputs)));
    const ofNegative = splat(f32x4.extract_lane(errors, 0));
    const ofPositive = splat(f32x4.extract_lane(errors, 1));
    move(biases, changes, errors, kept);

    for (let unit: usize = 0; unit < width; unit += LANES) {
      const activation = v128.load(hidden + unit);
      const blame = f32x4.add(
        f32x4.mul(ofNegative, v128.load(negative + unit)),
        f32x4.mul(ofPositive, v128.load(positive + unit)),
      );
      const error = f32x4.mul(blame, slope(activation));
      move(negative + unit, changes, f32x4.mul(ofNegative, activation), kept);
      move(positive + unit, changes, f32x4.mul(ofPositive, activation), kept);
      for (let at = sample, weight = unit; at < labelAt; at += 4, weight += width) {
        move(weight, changes, f32x4.mul(error, v128.load32_splat(at)), kept);
      }
    }
  }
}
