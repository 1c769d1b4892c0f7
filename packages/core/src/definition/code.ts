/**
 * The identity of a piece of code: the hash of its module, bundled with what it uses of its
 * imports. Comments, layout and paths drop out. An installed package counts by its version.
 */
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, join, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildOptions, Plugin as BundlerPlugin } from "esbuild";
import { hashOf, sha256, type Hash } from "../values/encoding.ts";

export interface Bundle {
  readonly code: Hash;
  /** An ES module that imports only `node:` and `file:` URLs. */
  readonly source: string;
  /** The source map of `source`, as JSON. Its paths start at the module's folder. */
  readonly map: string;
}

/** A package that is supplied by the running program, and not looked up. */
export interface Provided {
  readonly name: string;
  readonly url: string;
  readonly code: string;
}

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly dependencies?: Readonly<Record<string, string>>;
}

export const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

export async function bundle(
  file: string,
  { provided, loader }: { provided?: Provided; loader?: BuildOptions["loader"] } = {},
): Promise<Bundle> {
  const { build, transform } = await import("esbuild");
  // While the code is hashed, a package goes by a name that holds its version instead of its path.
  const urls = new Map<string, string>();
  const external = (name: string, version: string, url: string) => {
    const path = `package:${name}@${version}`;
    urls.set(path, url);
    return { path, external: true, sideEffects: name !== provided?.name };
  };

  const packages: BundlerPlugin = {
    name: "packages",
    setup(bundler) {
      bundler.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
        if (pluginData || kind === "entry-point" || isBuiltin(path)) return undefined;
        if (path === provided?.name) return external(path, provided.code, provided.url);

        const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
        const folder = PACKAGE_FOLDER.exec(found.path)?.[0];
        if (!folder) return undefined;
        const url = kind === "require-call" ? found.path : pathToFileURL(found.path).href;
        return external(path, hashOf(versionsUnder(folder)), url);
      });
    },
  };

  const { outputFiles } = await build({
    entryPoints: [resolve(file)],
    absWorkingDir: dirname(resolve(file)),
    outfile: "bundle.js",
    sourcemap: "external",
    sourcesContent: false,
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
    target: "node20",
    legalComments: "none",
    logLevel: "silent",
    loader,
    plugins: [packages],
  });

  const textOf = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending))!.text;
  const text = textOf(".js");
  const bare = await transform(text, { minifyWhitespace: true, minifySyntax: true });
  const source = text.replace(/"(package:[^"]+)"/g, (whole, name: string) =>
    urls.has(name) ? JSON.stringify(urls.get(name)) : whole,
  );
  return { code: sha256(bare.code), source, map: textOf(".map") };
}

/** `name@version` of an installed package and of all that it depends on. */
function versionsUnder(root: string): string[] {
  const folders = new Set([root]);
  const versions: string[] = [];
  for (const folder of folders) {
    const path = join(folder, "package.json");
    const { name, version, dependencies } = JSON.parse(readFileSync(path, "utf8")) as Manifest;
    versions.push(`${name}@${version}`);
    for (const dependency of Object.keys(dependencies ?? {})) {
      const candidates = createRequire(folder + sep).resolve.paths(dependency) ?? [];
      const home = candidates.find((base) => existsSync(join(base, dependency, "package.json")));
      if (home) folders.add(realpathSync(join(home, dependency)));
    }
  }
  return versions.toSorted();
}
