/** What each shape of option admits, in words and as a schema. */
import * as Schema from "effect/Schema";
import type { Bounds, Shape } from "../definition/option.ts";
import { listed } from "../wording.ts";

export function numberSchema(kind: "number" | "integer", { min, max, above, below }: Bounds) {
  let schema: Schema.Codec<number> = kind === "integer" ? Schema.Int : Schema.Finite;
  if (min !== undefined) schema = schema.check(Schema.isGreaterThanOrEqualTo(min));
  if (max !== undefined) schema = schema.check(Schema.isLessThanOrEqualTo(max));
  if (above !== undefined) schema = schema.check(Schema.isGreaterThan(above));
  if (below !== undefined) schema = schema.check(Schema.isLessThan(below));
  return schema;
}

const numberTests = new WeakMap<Shape, (value: unknown) => boolean>();

export function admitsNumber(shape: Extract<Shape, { bounds: Bounds }>, value: unknown): boolean {
  const test = numberTests.get(shape) ?? Schema.is(numberSchema(shape.kind, shape.bounds));
  numberTests.set(shape, test);
  return test(value);
}

function describeBounds({ min, max, above, below }: Bounds): string {
  if (min !== undefined && max !== undefined) return ` from ${min} to ${max}`;
  const phrases = Object.entries({ "of at least": min, above, "of at most": max, below })
    .filter(([, bound]) => bound !== undefined)
    .map(([phrase, bound]) => ` ${phrase} ${bound}`);
  return phrases.join(" and");
}

export function describeShape(shape: Shape): string {
  switch (shape.kind) {
    case "text":
      return "text";
    case "boolean":
      return "true or false";
    case "number":
      return `a number${describeBounds(shape.bounds)}`;
    case "integer":
      return `a whole number${describeBounds(shape.bounds)}`;
    case "choice":
      return `one of ${listed(shape.choices, Infinity)}`;
    case "list":
      return `a list (each ${describeShape(shape.item)})`;
    case "map":
      return `a map (each ${describeShape(shape.item)})`;
    case "record":
      return `{${Object.keys(shape.fields).join(", ")}}`;
    case "either":
      return shape.shapes.map(describeShape).join(", or ");
    case "file":
      return "a path or {url, sha256}";
    case "part":
      return `the name of a ${shape.of} or {use: name, ...}`;
    case "input":
      return `a reference to a ${shape.type}`;
  }
}
