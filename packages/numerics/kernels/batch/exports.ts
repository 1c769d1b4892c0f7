/** The part of a batch that its caller sees. */
export {
  nextFold,
  openSubsets,
  openTable,
  places,
  rows,
  scores,
  starts,
  stride,
  sums,
  table,
} from "./batch";
