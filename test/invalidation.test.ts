import { renameSync, statSync, utimesSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { engineProject, executedBy, library, study, studyProject } from "./engine-project.ts";
import { project } from "./project.ts";

test("edits that change no meaning execute nothing", async () => {
  const { make, path, read, write, define, folder } = studyProject();
  expect((await make()).tasks.executed).toBe(8);
  const reversed = (value) =>
    value?.constructor === Object
      ? Object.fromEntries(
          Object.entries(value)
            .map(([key, item]) => [key, reversed(item)])
            .toReversed(),
        )
      : value;

  const edits = {
    "touching a file": () => utimesSync(path("data.txt"), 1, 1),
    "reordering keys": () => define(reversed(study())),
    "renaming a step": () =>
      write({ "workflow.yaml": read("workflow.yaml").replaceAll("sample", "resample") }),
    "a comment": () => write({ "workflow.yaml": `# A remark.\n${read("workflow.yaml")}` }),
    "a comment in a plug-in": () => write({ "offset.ts": `// A remark.\n${read("offset.ts")}` }),
  };
  for (const [name, edit] of Object.entries(edits)) {
    edit();
    expect((await make()).tasks, name).toMatchObject({ executed: 0, cached: 8 });
  }

  const elsewhere = project();
  renameSync(folder, elsewhere.path("moved"));
  const options = { cache: elsewhere.path("moved/cache"), out: elsewhere.path("out") };
  const moved = await library.run(elsewhere.path("moved/workflow.yaml"), options);
  expect(moved.tasks).toMatchObject({ executed: 0, cached: 8 });
});

test("a changed byte is noticed although size and modification time are the same", async () => {
  const { make, path, write, outputs } = studyProject();
  utimesSync(path("data.txt"), 1000, 1000);
  // Only the hash of a file that has been left alone for a while is remembered.
  await setTimeout(2600);
  await make();
  const before = outputs();

  write({ "data.txt": "onE" });
  utimesSync(path("data.txt"), 1000, 1000);
  expect(statSync(path("data.txt"))).toMatchObject({ size: 3, mtimeMs: 1e6 });
  expect((await make()).tasks.executed).toBe(8);
  expect(outputs()).not.toEqual(before);
});

test("raising repeat from 25 to 100 executes only the new runs and the gather", async () => {
  const { make, rows } = studyProject({ runs: 25 });
  await make();
  const first = rows("fits");
  const run = await make({ set: { runs: 100 } });
  expect(executedBy(run)).toEqual({ source: 0, sample: 75, fit: 75, total: 1 });
  expect(rows("fits").slice(0, 25)).toEqual(first);
});

const small = fc.nat(2);

const anyStep = fc.record({
  use: fc.constantFrom("make", "draw"),
  k: fc.oneof(small, fc.constant("$matrix.m")),
  // A small modulus gives equal outputs, which must stop a change from spreading.
  modulus: fc.constantFrom(2, 1e9),
  file: fc.constantFrom(null, "a.txt", "b.txt"),
  from: fc.array(fc.nat(9), { maxLength: 2 }),
  repeats: fc.boolean(),
  gathers: fc.boolean(),
});

const anyWorld = fc.record({
  steps: fc.array(anyStep, { minLength: 3, maxLength: 6 }),
  seed: small,
  runs: fc.integer({ min: 1, max: 3 }),
  matrix: fc.shuffledSubarray([0, 1, 2], { minLength: 1 }),
  prefix: fc.constantFrom("s", "step"),
  a: small,
  b: small,
  offset: small,
});

/** Takes one fact, or one option of one step, from another world. */
const anyEdit = fc.record({
  donor: anyWorld,
  step: fc.nat(9),
  field: fc.constantFrom(
    ..."steps seed runs matrix prefix a b offset use k modulus file from repeats gathers".split(
      " ",
    ),
  ),
});

function edited(world, { donor, step, field }) {
  if (field in world) return { ...world, [field]: donor[field] };
  const index = step % world.steps.length;
  const changed = { ...world.steps[index], [field]: donor.steps[0][field] };
  return { ...world, steps: world.steps.with(index, changed) };
}

function workflowOf({ steps, seed, runs, matrix, prefix }) {
  const axes: string[][] = [];
  const entries = steps.map(({ from, repeats, gathers, ...options }, index) => {
    const inputs = index === 0 ? [] : from.map((choice) => choice % index);
    const inherited = [...new Set<string>(inputs.flatMap((input) => axes[input]))];
    const over = gathers ? inherited.slice(0, 1) : [];
    const kept = inherited.filter((axis) => !over.includes(axis));
    const repeat = repeats && !inherited.includes("run") ? runs : null;
    axes.push([...kept, ...(options.k === "$matrix.m" ? ["m"] : []), ...(repeat ? ["run"] : [])]);
    const references = inputs.map((input) => `$${prefix}${input}`);
    return [`${prefix}${index}`, { ...options, from: references, over, repeat }];
  });
  const outputs = Object.fromEntries(entries.map(([name], index) => [`o${index}`, `$${name}`]));
  return { seed, matrix: { m: matrix }, steps: Object.fromEntries(entries), outputs };
}

test("after random edits, cached equals fresh, the plan holds and nothing runs twice", async () => {
  const edits = fc.array(anyEdit, { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(anyWorld, edits, async (start, changes) => {
    const { define, write, make, plan, calls, outputs, path } = engineProject({});
    const seen = new Set();
    let world = start;

    for (const [turn, edit] of [undefined, ...changes].entries()) {
      if (edit) world = edited(world, edit);
      define(workflowOf(world));
      write({ "a.txt": `${world.a}`, "b.txt": `${world.b}`, calls: "" });
      write({ "offset.ts": `export const offset = ${world.offset};` });

      const { tasks: planned } = await plan();
      const { status, tasks } = await make();
      expect(status).toBe("done");
      expect(tasks.executed).toBeLessThanOrEqual(planned.run + planned.waiting);
      expect(tasks.executed === 0).toBe(planned.run === 0);

      // A call holds all that the step can see, so one that was made before is needless.
      expect(calls()).toHaveLength(tasks.executed);
      for (const call of calls()) {
        expect(seen).not.toContain(call);
        seen.add(call);
      }

      if (turn === 0) continue;
      await make({ cache: path(`cache${turn}`), out: path("fresh") });
      expect(outputs()).toEqual(outputs("fresh"));
    }
  });
  await fc.assert(property, {
    seed: 1,
    endOnFailure: true,
    numRuns: Number(process.env.WINNOW_EDITS ?? 5),
  });
});
