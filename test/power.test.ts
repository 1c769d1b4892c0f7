import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { power } from "../packages/numerics/src/power.ts";

test.each([
  [10, -2.5],
  [0.9, 130],
  [0, 3],
  [0, 0],
  [1, 7],
])("power(%d, %d) agrees with the operator", (base, exponent) => {
  expect(Math.abs(power(base, exponent) - base ** exponent)).toBeLessThanOrEqual(
    1e-13 * base ** exponent,
  );
});

test("no result goes through a power whose bits depend on the version of Node", () => {
  const offenders = ["numerics", "steps"].flatMap((name) => {
    const folder = join(import.meta.dirname, "../packages", name, "src");
    return readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => /(?<!\.test)\.ts$/.test(file))
      .filter((file) =>
        /Math\.pow\(|(?<!\b2) \*\*=? (?!2(?![\d.]))/.test(readFileSync(join(folder, file), "utf8")),
      );
  });
  expect(offenders).toEqual([]);
});
