import { defineStep, option, table, tableType } from "winnowflow";

export const square = defineStep({
  name: "square",
  options: { tasks: option.integer() },
  outputs: { square: tableType },
  axes: ({ tasks }) => [{ name: "i", size: tasks }],
  run: (_, { position: [index] }) => ({ square: table([{ square: (index + 1) ** 2 }]) }),
});

export const total = defineStep({
  name: "total",
  options: { squares: option.input("", tableType) },
  outputs: { total: tableType },
  run: ({ squares }) => ({
    total: table([{ total: squares.rows.reduce((sum, row) => sum + row.square, 0) }]),
  }),
});
