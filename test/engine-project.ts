/** A project with cheap plug-in steps that log each execution, driven through the library. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { project, root } from "./project.ts";

export const library = await import(join(root, "dist/index.js"));

/** `make` gives one number, from its options, file, inputs and seed. `draw` is its random twin. */
const STEPS = `
import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { defineStep, option, table, tableType } from "winnowflow";
import { offset } from "./offset.ts";

const define = (name: string, random: boolean) => defineStep({
  name,
  random,
  options: {
    k: option.integer().default(0),
    modulus: option.integer().default(1e9),
    file: option.file().optional(),
    from: option.list("", option.input("", tableType)).default([]),
    padding: option.integer().default(0),
    milliseconds: option.integer().default(0),
    crashUnless: option.text().optional(),
    heals: option.boolean().default(false),
  },
  outputs: { out: tableType },
  run({ k, modulus, file, from, padding, milliseconds, crashUnless, heals }, context) {
    const text = file ? [file.name, Buffer.from(file.read()).toString()] : null;
    const seed = random ? context.seed : null;
    if (crashUnless && !existsSync(crashUnless)) {
      if (heals) writeFileSync(crashUnless, "");
      throw new Error("out of luck");
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

    const call = JSON.stringify({ name, k, modulus, text, file: file?.name, from: from.map(brief), seed, offset });
    const value = [...call].reduce((sum, c) => (sum * 31 + c.charCodeAt(0)) % 1e9, 0) % modulus;
    appendFileSync(LOG, call + "\\n");
    return { out: table([{ value, padding: "x".repeat(padding) }]) };
  },
});

const brief = ({ rows }) => rows.map(({ padding, ...row }) => Object.entries(row).sort());

export const make = define("make", false);
export const draw = define("draw", true);
`;

/** Makes a value too large for the index, so that it is a file. */
export const LARGE = 20_000;

export function engineProject(workflow, files = {}) {
  const base = project({ "offset.ts": "export const offset = 0;", ...files });
  const { path, write, read } = base;
  const define = (sections) =>
    write({ "workflow.yaml": stringify({ name: "study", plugins: ["./steps.ts"], ...sections }) });
  write({ "steps.ts": STEPS.replace("LOG", JSON.stringify(path("calls"))), calls: "" });
  define(workflow);

  const cache = path("cache");
  const objects = path("cache/objects");
  return {
    ...base,
    cache,
    define,
    make: (options = {}) =>
      library.run(path("workflow.yaml"), {
        cache,
        out: path("out"),
        jobs: 1,
        report: false,
        ...options,
      }),
    plan: (options = {}) => library.plan(path("workflow.yaml"), { cache, ...options }),
    /** What each execution so far was given. */
    calls: () => read("calls").split("\n").filter(Boolean),
    objectFiles: () =>
      (existsSync(objects) ? readdirSync(objects, { recursive: true, encoding: "utf8" }) : [])
        .filter((name) => name.length > 2)
        .map((name) => join(objects, name)),
  };
}

/** A file, some repeats with a step after them, and a gather. */
export function study({ runs = 3, k = 1, ...extra } = {}) {
  return {
    params: { runs, k },
    steps: {
      source: { use: "make", file: "data.txt", ...extra },
      sample: { use: "draw", from: "$source", repeat: "$params.runs", ...extra },
      fit: { use: "make", from: "$sample", k: "$params.k", ...extra },
      total: { use: "make", from: "$fit", over: ["run"], ...extra },
    },
    outputs: { fits: "$fit", total: "$total" },
  };
}

export const studyProject = (options = {}) => engineProject(study(options), { "data.txt": "one" });

export const executedBy = ({ steps }) =>
  Object.fromEntries(steps.map(({ name, executed }) => [name, executed]));
