/** The options of a step or part, as a sentence reads them. It notes which were put into words. */
import type { Catalogue, PartDefinition, StepDefinition } from "@winnow/core/definition/definition";
import type { Field, Shape } from "@winnow/core/definition/option";
import { isPlainObject, type Json, type JsonObject } from "@winnow/core/values/json";
import { keysIn } from "./bibliography.ts";
import { all, quoted, say, series, type Words } from "./phrase.ts";

/** By kind, and then by name. */
export type Wording = Readonly<Record<string, (options: Options) => Words>>;

export interface Vocabulary {
  readonly catalogue: Catalogue;
  readonly parts: Readonly<Record<string, Wording>>;
}

export class Options {
  readonly #unsaid: Set<string>;

  constructor(
    readonly definition: StepDefinition | PartDefinition,
    private readonly settings: JsonObject,
    private readonly vocabulary: Vocabulary,
  ) {
    this.#unsaid = new Set(Object.keys(definition.options ?? {}));
  }

  get<T = number>(name: string): T {
    this.#unsaid.delete(name);
    return this.settings[name] as T;
  }

  /** Words about an option, if it is set to anything but zero or `false`. */
  with<T = number>(name: string, wording: (value: T) => Words): Words {
    const value = this.get<T>(name);
    const isEmpty = !value || (typeof value === "object" && Object.keys(value).length === 0);
    return !isEmpty && wording(value);
  }

  /** Inputs and files are `null` here, and absent where they were not given. */
  has(name: string): boolean {
    return this.get<Json | undefined>(name) !== undefined;
  }

  /** Marks options that do not bear on the method, such as how a file is laid out. */
  omit(...names: string[]): false {
    for (const name of names) this.#unsaid.delete(name);
    return false;
  }

  part(name: string): Words {
    return series(this.parts(name));
  }

  parts(name: string): Words[] {
    const field = this.definition.options?.[name];
    return field ? this.#valuesOf(this.get<Json>(name), field.shape) : [];
  }

  /**
   * The options that no words have covered, so that none is silently lost. Those at their
   * defaults are left out where there is wording, as that describes the default.
   */
  rest({ defaults = false } = {}): Words {
    const fields = this.definition.options ?? {};
    const pairs = [...this.#unsaid].map((name) => {
      const value = this.settings[name];
      if (!isWorthSaying(value) || (!defaults && isDefault(value, fields[name]!))) return false;
      return say`${name.replaceAll("_", " ")} = ${series(this.#valuesOf(value, fields[name]!.shape))}`;
    });
    return pairs.some(Boolean) && say` (${series(pairs)})`;
  }

  /** For a definition without wording: its name, every option, and the works that it cites. */
  plainly(): Words {
    const { kind, name, doc = "" } = this.definition;
    const origin = this.vocabulary.catalogue.find(kind, name)?.isPlugin ? "custom " : "";
    const cited = keysIn(doc);
    const sources = cited.length > 0 && ` (${cited.join("; ")})`;
    return say`the ${origin}${kind} ${quoted(name)}${sources}${this.rest({ defaults: true })}`;
  }

  #valuesOf(value: Json | undefined, shape: Shape): Words[] {
    if (value === undefined) return [];
    if (shape.kind === "list") {
      return (value as Json[]).flatMap((item) => this.#valuesOf(item, shape.item));
    }
    if (shape.kind !== "part") return [typeof value === "string" ? value : JSON.stringify(value)];

    const { vocabulary } = this;
    const settings = value as JsonObject;
    const { definition, isPlugin } = vocabulary.catalogue.find(shape.of, settings.use as string)!;
    const options = new Options(definition as PartDefinition, settings, vocabulary);
    const wording = isPlugin ? undefined : vocabulary.parts[shape.of]?.[definition.name];
    return [wording ? all(wording(options), options.rest()) : options.plainly()];
  }
}

function isWorthSaying(value: Json | undefined): value is Json {
  if (value === undefined || value === null) return false;
  return typeof value !== "object" || Object.values(value).some(isWorthSaying);
}

function isDefault(value: Json, { fallback, shape }: Field): boolean {
  // A part arrives with its own options filled in, and is always worth naming.
  if (shape.kind === "part" && isPlainObject(value)) return false;
  return JSON.stringify(value) === JSON.stringify(fallback);
}
