import { expect, test } from "vitest";
import { formatWithin } from "./within.ts";

const columns = ["method", "auc_mean", "auc_sd", "mcc_mean", "mcc_sd", "features_mean"];
const table = { columns, rows: [Object.fromEntries(columns.map((column) => [column, 1]))] };
const headingsAt = (width) => formatWithin(table, width).split("\n")[0].split(/ +/);

test("a table that is too wide loses the spread of its later measures, then its last columns", () => {
  expect(headingsAt(80)).toEqual(columns);
  expect(headingsAt(50)).toEqual(["method", "auc_mean", "auc_sd", "mcc_mean", "features_mean"]);
  expect(formatWithin(table, 30)).toMatch(/auc_sd\n.*\n\(3 more columns in the file\)$/);
});
