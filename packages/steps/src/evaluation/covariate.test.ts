import { expect, test } from "vitest";
import { requirePlainNumbers, termsOf } from "./covariate.ts";

const termsIn = (text, training, isCategorical = false) =>
  termsOf(text.split(" "), training, isCategorical).map((term) => [...term]);

test("numbers are scaled, and gaps filled, by the training samples alone", () => {
  expect(termsIn("1,5 2.5 3,5 NA NA 12.5 NA", [0, 1, 2, 3, 4])).toEqual([
    [-1, 0, 1, 0, 0, 10, 0],
    [0, 0, 0, 1, 1, 0, 1],
  ]);
});

test("a category needs two training samples, in any case", () => {
  expect(termsIn("F f M x x", [0, 1, 2])).toEqual([[1, 1, 0, 0, 0]]);
  expect(termsIn("7 7 8", [0, 1, 2], true)).toEqual([[1, 1, 0]]);
});

test.each(["987 12,345", "1,5 1,234,567", "1,234.5"])("thousands are not misread: %s", (text) => {
  expect(() => requirePlainNumbers("reads", text.split(" "))).toThrow("may mark thousands");
});

test("decimal commas pass, where a cell shows them to be such", () => {
  expect(() => requirePlainNumbers("bmi", ["21,5", "22,125", "NA", "30"])).not.toThrow();
});
