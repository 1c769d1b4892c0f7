import { printable } from "./columns.ts";

export interface Printing {
  readonly json?: boolean;
}

/** Prints a command's result on standard output, for the eye or for a program. */
export function print<T>(result: T, describe: (result: T) => string, { json }: Printing): void {
  console.log(json ? JSON.stringify(result) : printable(describe(result)));
}

/** The first few lines, and a count of the rest. */
export function atMost(most: number, lines: readonly string[], total = lines.length): string[] {
  return total > most ? [...lines.slice(0, most), `and ${total - most} more`] : [...lines];
}
