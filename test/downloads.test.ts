import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { study } from "./library.ts";

const table = "id\ta\tb\nf1\t1\t2\nf2\t3\t5\n";
const sha256 = createHash("sha256").update(table).digest("hex");

async function served(respond, files = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    respond(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as { port: number }).port}/data/table.tsv`;

  const own = study({
    "meta.tsv": "id\ty\na\tyes\nb\tno\n",
    "workflow.yaml": `steps:
  cohort:
    use: ingest
    table: { url: "${url}", sha256: ${sha256} }
    metadata: meta.tsv
    label: y
    positive: yes`,
    ...files,
  });
  const kept = () =>
    existsSync(own.path("cache/downloads")) ? readdirSync(own.path("cache/downloads")) : [];
  return { ...own, requests, kept };
}

test("a file is downloaded once, and kept by its checksum", async () => {
  const { go, requests, kept } = await served((response) => response.end(table));
  expect((await go()).status).toBe("done");
  expect((await go()).executed).toEqual([]);
  expect(requests).toHaveLength(1);
  expect(kept()).toEqual([sha256]);
});

test.each([
  [
    "other content",
    (response) => response.end(`${table}f3\t1\t1\n`),
    /checksum is [0-9a-f]{64}, not/,
  ],
  ["an error", (response) => response.writeHead(404).end(), /answered 404/],
  [
    "half a file",
    (response) =>
      response.writeHead(200, { "content-length": 999 }).write("id", () => response.destroy()),
    /cannot get http/,
  ],
])("%s from the server is refused, and nothing is kept", async (_, respond, message) => {
  const { go, kept } = await served(respond);
  await expect(go()).rejects.toThrow(message);
  expect(kept()).toEqual([]);
});

test("a mirror is searched at any depth, past a namesake with other content", async () => {
  const { start, requests, path } = await served((response) => response.end(table), {
    "mirror/a/table.tsv": "something else",
    "mirror/b/deep/table.tsv": table,
  });
  const { code } = await start(["run", "workflow.yaml"], { WINNOW_MIRROR: path("mirror") }).ended;
  expect(code).toBe(0);
  expect(requests).toEqual([]);
});
