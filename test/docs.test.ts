import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { problemsOf, study } from "./library.ts";
import { project, root } from "./project.ts";

const page = (name) => readFileSync(join(root, name), "utf8");

const examples = (name, language) =>
  Array.from(
    page(name).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm")),
    ([, text]) => text,
  );

test("the step reference is current; `npm run docs` renews it", async () => {
  expect((await project().winnow("steps")).stdout).toBe(page("docs/steps.md"));
});

test.each([
  "README.md",
  "docs/workflows.md",
  "docs/features.md",
  "docs/cohorts.md",
  "docs/components.md",
  "docs/report.md",
])("the workflow in %s is sound", async (name) => {
  expect(await problemsOf(examples(name, "yaml")[0])).toEqual([]);
});

test("the examples of plug-ins and outside programs run", async () => {
  const [fitness, step] = examples("docs/plugins.md", "ts");
  const [search, program] = examples("docs/plugins.md", "yaml");
  const [script] = examples("docs/plugins.md", "python");
  const { go, write } = study({ "my.ts": fitness, "rank.py": script, "workflow.yaml": search });
  expect((await go()).tables.features.length).toBeGreaterThan(0);

  write({ "workflow.yaml": program });
  expect((await go()).tables.features).toHaveLength(5);

  const depths =
    "steps: { a: { use: simulate }, b: { use: depths, data: $a } }\noutputs: { b: $b }";
  write({ "my.ts": step, "workflow.yaml": `plugins: [./my.ts]\n${depths}` });
  expect((await go()).tables.b).toHaveLength(120);
});
