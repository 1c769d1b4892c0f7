import { expect, test } from "vitest";
import { transform } from "./transform.ts";

const features = { ids: ["o1", "o2", "o3"], lineages: ["", "", ""] };
const clr = (...values) => [
  ...transform[1].replay({ method: "clr" }, features).apply(Float64Array.from(values), "a"),
];

test("zeros fall below the rarest value, alike for counts and proportions", () => {
  const [counts, shares] = [clr(0, 2, 998), clr(0, 0.002, 0.998)];
  expect(counts[1] - counts[0]).toBeCloseTo(Math.LN2, 12);
  counts.forEach((value, j) => expect(shares[j]).toBeCloseTo(value, 12));
});

test("a negative value is refused by its feature", () => {
  expect(() => clr(1, -2, 3)).toThrow('"o2" is -2');
});
