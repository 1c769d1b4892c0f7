/** Hands out memory piece by piece, and takes it all back at once. */

const PAGE_BITS = 16;
const CACHE_LINE: u64 = 64;

let used: u64 = __heap_base;

export function releaseAll(): void {
  used = __heap_base;
}

/** Room for this many doubles. Growing the memory detaches the caller's views of it. */
export function take(doubles: i32): usize {
  const start = (used + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
  used = start + 8 * <u64>doubles;
  const missing = <i32>(used >> PAGE_BITS) + 1 - memory.size();
  if (missing > 0 && memory.grow(missing) < 0) unreachable();
  return <usize>start;
}
