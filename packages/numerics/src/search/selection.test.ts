import { expect, test } from "vitest";
import { range } from "../matrix.ts";
import { Random } from "../random.ts";
import { roulette, tournament } from "./selection.ts";

const DRAWS = 20_000;

/** Each individual's share of the draws must be within four standard errors of its chance. */
function expectChances(selection, scores, chances) {
  const ranked = scores.map((score, chromosome) => ({ chromosome, score, cost: 0 }));
  const draw = selection(ranked, new Random(1));
  const drawn = range(DRAWS).map(() => draw().chromosome);
  for (const [index, chance] of chances.entries()) {
    const share = drawn.filter((chromosome) => chromosome === index).length / DRAWS;
    const error = Math.sqrt((chance * (1 - chance)) / DRAWS);
    expect(Math.abs(share - chance)).toBeLessThanOrEqual(4 * error);
  }
}

test("a tournament picks the best of its draws", () => {
  expectChances(tournament(1), [9, 2, 1], [1 / 3, 1 / 3, 1 / 3]);
  expectChances(tournament(3), [9, 2, 1], [19 / 27, 7 / 27, 1 / 27]);
});

test("roulette draws in proportion to positive scores", () => {
  expectChances(roulette, [6, 3, 1, 0, -5, -Infinity], [0.6, 0.3, 0.1, 0, 0, 0]);
});

test("roulette draws evenly where no score is positive", () => {
  expectChances(roulette, [0, -1], [0.5, 0.5]);
});

test("roulette shares all draws among infinite scores", () => {
  expectChances(roulette, [Infinity, Infinity, 1], [0.5, 0.5, 0]);
});
