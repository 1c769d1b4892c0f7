/** The built library, run in this process: quicker than the command, for tests of many small cases. */
import { check, run } from "../dist/index.js";
import { project } from "./project.ts";

/** What `winnow check` says about a workflow, one problem to an item, without the folder. */
export async function problemsOf(workflow, files = {}) {
  const { path, folder } = project({ "workflow.yaml": workflow, ...files });
  return check(path("workflow.yaml")).then(
    () => [],
    (error) => error.message.replaceAll(`${folder}/`, "").split("\n"),
  );
}

/** A project whose `go` runs `workflow.yaml` and adds what each step executed, and the tables. */
export function study(files) {
  const own = project(files);

  async function go(options = {}) {
    const where = { cache: own.path("cache"), out: own.path("out"), jobs: 1, report: false };
    const result = await run(own.path("workflow.yaml"), { ...where, ...options });
    return {
      ...result,
      executed: result.steps.filter((step) => step.executed > 0).map((step) => step.name),
      errors: result.failures.map(({ step, message }) => `${step}: ${message}`),
      tables: Object.fromEntries(result.outputs.map(({ name, table }) => [name, table?.rows])),
    };
  }
  return { ...own, go };
}
