import type { InputFile } from "@winnow/core/definition/input-file";
import type { Writer } from "@winnow/core/definition/value-type";
import { messageOf, Refusal } from "@winnow/core/refusal";
import { arrayTypes, fromJson, isPlainObject, toJson } from "@winnow/core/values/json";
import type { BulkReader, BulkWriter, Json } from "@winnow/core/values/json";
import { shared } from "@winnow/core/values/shared";
import { readText } from "@winnow/core/values/text";
import type { RecipeEntry } from "../dataset/recipe.ts";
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

const fromInline: BulkReader = {
  array: (tag, payload) => new arrayTypes[tag](fromJson(payload, fromInline) as number[]),
  shared: (payload) => shared(fromJson(payload, fromInline)),
};

export interface ModelFile {
  readonly model: Model;
  /** The reasons of the leaks that were declared upstream of it. */
  readonly leaks: readonly string[];
}

export function readModel(file: InputFile): ModelFile {
  const text = readText(file);
  try {
    return modelOf(JSON.parse(text));
  } catch (error) {
    throw new Refusal(`${file.name} cannot be read as a Winnow model: ${messageOf(error)}`);
  }
}

function modelOf(json: unknown): ModelFile {
  if (!isPlainObject(json) || json.format !== FORMAT) {
    throw new Error(`its "format" is not "${FORMAT}"`);
  }
  if (json.version !== VERSION) {
    throw new Error(
      `it has version ${JSON.stringify(json.version)}, and this Winnow reads version ${VERSION}; ` +
        "train it again, or use the Winnow that wrote it",
    );
  }
  const { features, recipe } = json;
  const { ids, lineages } = isPlainObject(features) ? features : ({} as Record<string, unknown>);
  const [negative = "", positive = ""] = textsOf(json.classes, "classes");
  if (!Array.isArray(recipe) || recipe.length === 0) throw new Error("it has no recipe");
  const entries = recipe.map(recipeEntryOf);
  if (!entries.at(-1)!.operation.startsWith("model.")) {
    throw new Error("its recipe does not end in a model");
  }
  return {
    leaks: textsOf(json.leaks, "leaks"),
    model: {
      classes: [negative, positive],
      signature: textsOf(json.signature, "signature"),
      features: shared({ ids: textsOf(ids, "ids"), lineages: textsOf(lineages, "lineages") }),
      recipe: entries,
    },
  };
}

function recipeEntryOf(json: unknown): RecipeEntry {
  if (!isPlainObject(json) || typeof json.operation !== "string" || !("fitted" in json)) {
    throw new Error("an entry of its recipe is incomplete");
  }
  const fitted = shared(fromJson(json.fitted as Json, fromInline));
  return { operation: json.operation, code: String(json.code), fitted };
}

function textsOf(json: unknown, key: string): string[] {
  if (Array.isArray(json) && json.every((item) => typeof item === "string")) return json;
  throw new Error(`its "${key}" is not a list of text`);
}
