import { setImmediate as turn } from "node:timers/promises";
import { expect, test } from "vitest";
import { Budget } from "./budget.ts";

test("work starts in order, as cores and memory allow, and what is too large runs alone", async () => {
  const budget = new Budget(4, 10);
  const needs = [
    { cpus: 3 },
    { cpus: 1, bytes: 6 },
    { cpus: 1, bytes: 6 },
    { cpus: 9 },
    { cpus: 1 },
  ];
  const ends: ((value?) => void)[] = [];
  for (const own of needs) void budget.within(own, () => new Promise((end) => ends.push(end)));

  const begun: number[] = [];
  for (const index of needs.keys()) {
    await turn();
    begun.push(ends.length);
    ends[index]();
  }
  expect(begun).toEqual([2, 2, 3, 4, 5]);
});
