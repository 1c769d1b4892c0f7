import { readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [
    {
      name: "kernels as bytes",
      enforce: "pre",
      load: (path) =>
        path.endsWith(".wasm")
          ? `export default Uint8Array.of(${readFileSync(path).join()})`
          : null,
    },
  ],
  test: {
    include: ["packages/*/src/**/*.test.ts", "test/**/*.test.ts"],
    server: { deps: { external: [/\/dist\//] } },
    isolate: false,
    // Much of a test is spent waiting for the command that it has started.
    maxWorkers: "100%",
    // Only a guard against hanging: no test depends on how fast the machine is.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
