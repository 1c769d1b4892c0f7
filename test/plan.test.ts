import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { engineProject, executedBy, library, study, studyProject } from "./engine-project.ts";

const reasonsIn = ({ steps }) =>
  Object.fromEntries(
    steps
      .filter(({ run }) => run > 0)
      .map(({ name, reasons }) => [name, reasons.map(({ reason }) => reason).join("; ")]),
  );

test("a plan names what changed, and tells it from what merely waits", async () => {
  const { plan, make, write, define, cache, calls, winnow } = studyProject({ k: 128 });
  expect(reasonsIn(await plan()).source).toBe("the workflow has not run before");
  expect(existsSync(cache)).toBe(false);
  await make();
  expect((await plan()).tasks).toEqual({ total: 8, cached: 8, run: 0, waiting: 0 });

  const { stdout } = await winnow("plan", "workflow.yaml", "--set", "k=64");
  expect(stdout).toMatch(
    /fit +3 to run +k changed from 128 to 64\ntotal +1 waiting +waits for fit/,
  );
  expect(reasonsIn(await plan({ set: { runs: 4 } })).sample).toBe("the axis run grew past 3");
  expect(reasonsIn(await plan({ force: "fit" }))).toEqual({ fit: "it is forced" });

  define({ ...study({ k: 128 }), seed: 7 });
  expect(reasonsIn(await plan())).toEqual({
    sample: expect.stringMatching(/^the seed changed from \d+ to 7$/),
  });

  define(study({ k: 64 }));
  write({ "data.txt": "two" });
  const both = await plan();
  expect(reasonsIn(both)).toEqual({ source: "data.txt changed", fit: "k changed from 128 to 64" });
  expect(both.tasks).toEqual({ total: 8, cached: 0, run: 4, waiting: 4 });

  write({ "offset.ts": "export const offset = 1;" });
  expect(reasonsIn(await plan()).sample).toBe("the code of draw changed");
  expect(calls()).toHaveLength(8);
});

test("a plan does not download", async () => {
  const file = { url: "http://127.0.0.1:1/data.txt", sha256: "0".repeat(64) };
  const { plan } = engineProject({ steps: { source: { use: "make", file } } });
  expect((await plan()).tasks.run).toBe(1);
});

test("--until stops early and --force executes again", async () => {
  const { make, plan, write, define, run, outputs } = studyProject();
  define({ ...study(), expect: [{ table: "$total", column: "value", min: 0 }] });
  await make();
  write({ "data.txt": "two" });

  const early = await run("--until", "sample");
  expect(early.status).toBe("done");
  expect(executedBy(early)).toEqual({ source: 1, sample: 3 });
  expect(outputs()).toEqual({});
  expect(reasonsIn(await plan())).toEqual({ fit: "its input $sample changed" });

  await make();
  const forced = await run("--force", "sample");
  expect(executedBy(forced)).toEqual({ source: 0, sample: 3, fit: 0, total: 0 });
  await expect(make({ until: "sampel" })).rejects.toThrow('did you mean "sample"?');
});

test("runs are listed, and a diff shows inputs, parameters and results", async () => {
  const { make, write, cache, rows, winnow } = studyProject();
  await expect(library.diff({ cache })).rejects.toThrow("needs two runs");
  await make();
  const [before] = rows("total");
  write({ "data.txt": "two" });
  await make({ set: { k: 2, runs: 4 } });
  const [after] = rows("total");

  expect(await library.runs({ cache })).toMatchObject([
    { id: 2, workflow: "study", status: "done", tasks: { total: 10, executed: 10 } },
    { id: 1, workflow: "study", status: "done", tasks: { total: 8 } },
  ]);
  expect(await library.runs({ cache, workflow: "other" })).toEqual([]);

  const difference = JSON.parse((await winnow("diff", "1", "2", "--json")).stdout);
  expect(difference).toMatchObject({
    files: [{ name: "data.txt", change: "changed" }],
    params: ["k changed from 1 to 2", "runs changed from 3 to 4"],
    outputs: [
      { name: "fits", table: { addedRows: 1, removedRows: 0, changedCells: 3 } },
      { name: "total", table: { cells: [{ before: +before!.value!, after: +after!.value! }] } },
    ],
  });
  expect((await winnow("diff")).stdout).toContain("fit: k changed from 1 to 2");

  await make({ set: { k: 2, runs: 4 } });
  const same = { files: [], params: [], steps: [], outputs: [] };
  expect(await library.diff({ cache })).toMatchObject({ before: { id: 2 }, ...same });
  await expect(library.diff({ cache, before: 9 })).rejects.toThrow("there is no run 9");
});
