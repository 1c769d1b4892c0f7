/**
 * The mean silhouette of two classes in the first two principal components of a few columns.
 * `src/silhouette.ts` lays out the memory.
 *
 * A vector over the samples has the negatives, then the positives, each padded with zeros to whole
 * lanes. The memory starts with one that is 1 for real samples; the centred columns follow it.
 */
const LANES: usize = 16;

/** After this many, two eigenvalues that are still mixed differ by under a part in 5,000. */
const MOST_SQUARINGS = 16;

@inline
function padded(count: usize): usize {
  return (4 * count + LANES - 1) & ~(LANES - 1);
}

@inline
function total(lanes: v128): f32 {
  const low = f32x4.extract_lane(lanes, 0) + f32x4.extract_lane(lanes, 1);
  return low + f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3);
}

@inline
function dot(a: usize, b: usize, bytes: usize): f32 {
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += LANES) {
    sum = f32x4.add(sum, f32x4.mul(v128.load(a + at), v128.load(b + at)));
  }
  return total(sum);
}

@inline
function addScaled(target: usize, factor: f32, source: usize, bytes: usize): void {
  const lanes = f32x4.splat(factor);
  for (let at: usize = 0; at < bytes; at += LANES) {
    const added = f32x4.mul(lanes, v128.load(source + at));
    v128.store(target + at, f32x4.add(v128.load(target + at), added));
  }
}

/** Sets `target` to the sum of `count` rows, each times its weight. */
@inline
function combine(target: usize, weights: usize, rows: usize, count: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += LANES) {
    let sum = f32x4.splat(0);
    for (let k: usize = 0; k < count; k++) {
      const row = v128.load(rows + k * bytes + at);
      sum = f32x4.add(sum, f32x4.mul(v128.load32_splat(weights + 4 * k), row));
    }
    v128.store(target + at, sum);
  }
}

/** Values too small to matter become zero, since subnormal numbers are very slow. */
function scale(target: usize, factor: f32, source: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += LANES) {
    const scaled = f32x4.mul(f32x4.splat(factor), v128.load(source + at));
    v128.store(target + at, v128.and(scaled, f32x4.gt(f32x4.abs(scaled), f32x4.splat(1e-15))));
  }
}

function normalise(vector: usize, bytes: usize): void {
  const length = sqrt<f32>(dot(vector, vector, bytes));
  scale(vector, length > 1e-6 ? 1 / length : 0, vector, bytes);
}

function traceOf(matrix: usize, size: usize): f32 {
  let trace: f32 = 0;
  for (let j: usize = 0; j < size; j++) trace += load<f32>(matrix + j * (padded(size) + 4));
  return trace;
}

/**
 * The top eigenvector of a covariance matrix. Each squaring doubles the number of power iterations
 * done, so close eigenvalues cost little more than distant ones.
 */
function leading(vector: usize, covariance: usize, size: usize, power: usize): void {
  const row = padded(size);
  const square = power + size * row;
  const variance = traceOf(covariance, size);
  scale(power, variance > 1e-30 ? 1 / variance : 0, covariance, size * row);

  for (let squarings = 0; squarings < MOST_SQUARINGS; squarings++) {
    for (let j: usize = 0; j < size; j++) combine(square + j * row, power + j * row, power, size, row);
    // With a trace of 1, only a matrix of rank one has a square with a trace of 1.
    const trace = traceOf(square, size);
    if (trace == 0) break;
    scale(power, 1 / trace, square, size * row);
    if (abs<f32>(1 - trace) < 1e-3) break;
  }

  let longest: usize = 0;
  for (let j: usize = 1; j < size; j++) {
    if (load<f32>(power + j * (row + 4)) > load<f32>(power + longest * (row + 4))) longest = j;
  }
  memory.copy(vector, power + longest * row, row);
  normalise(vector, row);
}

/** Writes the samples' two coordinates at `points`. What lies after `work` is overwritten. */
function embed(points: usize, size: usize, bytes: usize, work: usize): void {
  const row = padded(size);
  const first = work;
  const second = first + row;
  const covariance = second + row;
  const power = covariance + size * row;
  const columns = bytes;

  memory.fill(covariance, 0, size * row);
  for (let j: usize = 0; j < size; j++) {
    for (let k: usize = 0; k <= j; k++) {
      const product = dot(columns + j * bytes, columns + k * bytes, bytes);
      store<f32>(covariance + j * row + 4 * k, product);
      store<f32>(covariance + k * row + 4 * j, product);
    }
  }

  leading(first, covariance, size, power);
  combine(points, first, columns, size, bytes);

  const variance = dot(points, points, bytes);
  for (let j: usize = 0; j < size; j++) {
    addScaled(covariance + j * row, -variance * load<f32>(first + 4 * j), first, row);
  }
  leading(second, covariance, size, power);
  // Where the columns span one dimension, rounding is all that is left, and it may point anywhere.
  addScaled(second, -dot(first, second, row), first, row);
  combine(points + bytes, second, columns, size, bytes);
}

@inline
function distances(points: usize, bytes: usize, x: v128, y: v128, at: usize): v128 {
  const across = f32x4.sub(v128.load(points + at), x);
  const up = f32x4.sub(v128.load(points + bytes + at), y);
  const squares = f32x4.add(f32x4.mul(across, across), f32x4.mul(up, up));
  return f32x4.mul(f32x4.sqrt(squares), v128.load(at));
}

/** Sums the distances from one point to a stretch of others, and credits each in `sums` too. */
@inline
function sweep(points: usize, bytes: usize, x: v128, y: v128, from: usize, to: usize, sums: usize): v128 {
  let sum = f32x4.splat(0);
  for (let at = from; at < to; at += LANES) {
    const found = distances(points, bytes, x, y, at);
    sum = f32x4.add(sum, found);
    v128.store(sums + at, f32x4.add(v128.load(sums + at), found));
  }
  return sum;
}

@inline
function silhouetteOf(within: f32, peers: usize, between: f32, others: usize): f64 {
  if (peers == 0) return 0;
  const near = <f64>within / <f64>peers;
  const far = <f64>between / <f64>others;
  return near == far ? 0 : (far - near) / max(near, far);
}

export function silhouette(negatives: usize, positives: usize, size: usize): f64 {
  const border = padded(negatives);
  const bytes = border + padded(positives);
  const points = (size + 1) * bytes;
  const toNegatives = points + bytes * 2;
  const toPositives = toNegatives + bytes;
  embed(points, size, bytes, toPositives + bytes);
  memory.fill(toNegatives, 0, 2 * bytes);

  // Each pair is measured once, from its earlier point, unless the two share a set of lanes.
  let sum: f64 = 0;
  for (let at: usize = 0; at < bytes; at += 4) {
    if (load<f32>(at) == 0) continue;
    const isNegative = at < border;
    const own = isNegative ? toNegatives : toPositives;
    const x = v128.load32_splat(points + at);
    const y = v128.load32_splat(points + bytes + at);
    const start = at & ~(LANES - 1);

    const later = sweep(points, bytes, x, y, start + LANES, isNegative ? border : bytes, own);
    const within = load<f32>(own + at) + total(f32x4.add(later, distances(points, bytes, x, y, start)));
    sum += isNegative
      ? silhouetteOf(within, negatives - 1, total(sweep(points, bytes, x, y, border, bytes, own)), positives)
      : silhouetteOf(within, positives - 1, load<f32>(toNegatives + at), negatives);
  }
  return sum / <f64>(negatives + positives);
}
