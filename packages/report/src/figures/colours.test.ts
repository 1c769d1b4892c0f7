import fc from "fast-check";
import { expect, test } from "vitest";
import { Colours } from "./colours.ts";

const figuresAmong = (labels) =>
  fc.array(fc.uniqueArray(fc.nat(labels - 1).map(String), { maxLength: 8 }));

test("a label keeps its colour, in whatever company and order", () => {
  const property = fc.property(figuresAmong(8), (figures) => {
    const colours = new Colours();
    const first = figures.map((labels) => colours.of("method", labels));
    const alone = figures.map((labels) => labels.flatMap((each) => colours.of("method", [each])));
    expect(first).toEqual(alone);
  });
  fc.assert(property, { seed: 1 });
});

test("no figure has a colour twice, however many labels the report has", () => {
  const property = fc.property(figuresAmong(30), (figures) => {
    const colours = new Colours();
    for (const labels of figures) {
      expect(new Set(colours.of("method", labels)).size).toBe(labels.length);
    }
  });
  fc.assert(property, { seed: 1 });
});
