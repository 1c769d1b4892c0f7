import type { Library, Verdict } from "@winnow/core/definition/library";
import { option, type Values } from "@winnow/core/definition/option";
import { Refusal } from "@winnow/core/refusal";
import { requireColumn, tableType } from "@winnow/core/values/table";

const options = {
  table: option.input("The table to test.", tableType),
  column: option.text("The column whose every value must be within the bounds."),
  min: option.number("The least value.").optional(),
  max: option.number("The greatest value.").optional(),
};

function judge({ table, column, min, max }: Values<typeof options>): Verdict[] {
  requireColumn(table, column);
  if (min === undefined && max === undefined) throw new Refusal(`give "min", "max" or both`);
  if (table.rows.length === 0) throw new Refusal("the table has no rows");
  const labels = table.columns.filter((name) => typeof table.rows[0]![name] === "string");

  return table.rows.map((row) => {
    const value = row[column];
    const holds =
      typeof value === "number" && value >= (min ?? -Infinity) && value <= (max ?? Infinity);
    return {
      subject: [column, ...labels.map((name) => `${name}=${row[name]}`)].join(", "),
      outcome: holds ? "passed" : "failed",
      detail: `is ${value}; expected from ${min ?? -Infinity} to ${max ?? Infinity}`,
    };
  });
}

export const expectation: Library["expectation"] = { options, judge };
