import type { Writer } from "@winnow/core/definition/value-type";
import { toJson, type BulkWriter } from "@winnow/core/values/json";
import { modelType, type Model } from "./model.ts";

const FORMAT = "winnow-model";

/** It covers what each operation stores as `fitted`, too. */
const VERSION = 1;

const inline: BulkWriter = {
  array: (array) => toJson(Array.from(array), inline),
  shared: (part) => toJson(part.value, inline),
};

export const modelWriter: Writer = {
  type: modelType.name,
  extension: "model.json",
  write({ classes, signature, features, recipe }: Model, { leaks }) {
    const file = {
      format: FORMAT,
      version: VERSION,
      leaks,
      classes,
      signature,
      features: features.value,
      recipe: recipe.map((entry) => ({ ...entry, fitted: toJson(entry.fitted.value, inline) })),
    };
    return `${JSON.stringify(file)}\n`;
  },
};
