/** The library's types as one file, `dist/index.d.ts`, which imports nothing. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";

const EMITTED = resolve("dist/types");
const TARGET = resolve("dist/index.d.ts");

function emit(): void {
  const compiler = "node_modules/typescript/bin/tsc";
  const flags = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--noCheck"];
  const folders = ["--rootDir", ".", "--outDir", EMITTED];
  execFileSync(process.execPath, [compiler, ...flags, ...folders], { stdio: "inherit" });
}

function rollUp(): void {
  const workspaces = readdirSync("packages");
  const paths = workspaces.map((name) => [
    `@winnow/${name}/*`,
    [`${EMITTED}/packages/${name}/src/*`],
  ]);
  const compilerOptions = {
    module: "preserve",
    target: "es2023",
    types: [],
    skipLibCheck: true,
    paths: Object.fromEntries(paths),
  };
  const entry = `${EMITTED}/packages/cli/src/index.d.ts`;
  const config = ExtractorConfig.prepare({
    configObject: {
      projectFolder: resolve(),
      mainEntryPointFilePath: entry,
      bundledPackages: workspaces.map((name) => `@winnow/${name}`),
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      dtsRollup: { enabled: true, untrimmedFilePath: TARGET },
      newlineKind: "lf",
    },
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
  });
  if (!Extractor.invoke(config, { localBuild: true }).succeeded) {
    throw new Error("the types could not be rolled up");
  }
}

export function writeDeclarations(): void {
  emit();
  rollUp();
  rmSync(EMITTED, { recursive: true });
  const [stray] = /^import .*|\bimport\(".*/m.exec(readFileSync(TARGET, "utf8")) ?? [];
  if (stray) throw new Error(`the library's types need a package that users lack: ${stray}`);
}
