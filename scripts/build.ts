/** Compiles the kernels, hashes the code of each built-in module, and bundles `dist/`. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { bundle } from "@winnow/core/definition/code";
import { build } from "esbuild";

const ASC = "node_modules/assemblyscript/bin/asc.js";

const loader = { ".wasm": "binary" } as const;

function compileKernels(): void {
  const folder = "packages/numerics/kernels";
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".ts"))) {
    const target = `packages/numerics/src/kernels/${basename(file, ".ts")}.wasm`;
    const flags = ["-O3", "--enable", "simd", "--runtime", "stub", "--noAssert"];
    execFileSync(process.execPath, [ASC, join(folder, file), "-o", target, ...flags]);
  }
}

async function codeOf(file: string): Promise<string> {
  return (await bundle(join("packages/steps/src", file), { loader })).code;
}

async function hashBuiltIns(): Promise<Record<string, string>> {
  const list = readFileSync("packages/steps/src/built-ins.ts", "utf8");
  const entries = Array.from(
    list.matchAll(/^export \* as (\w+) from "(.+)";$/gm),
    async ([, name, file]) => [name!, await codeOf(file!)] as const,
  );
  return Object.fromEntries(await Promise.all(entries));
}

compileKernels();
rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: {
    winnow: "packages/cli/src/main.ts",
    index: "packages/cli/src/index.ts",
    worker: "packages/cli/src/worker.ts",
    job: "packages/cli/src/job.ts",
    authoring: "packages/steps/src/authoring.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  loader,
  // These load binaries or scripts from beside their own files.
  external: ["better-sqlite3", "esbuild", "h5wasm", "tinypool"],
  // Bundled CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  define: {
    CODE_HASHES: JSON.stringify(await hashBuiltIns()),
    AUTHORING_CODE: JSON.stringify(await codeOf("authoring.ts")),
  },
});
