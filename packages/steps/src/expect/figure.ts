/** Numbers as they are printed. */
import type { Cell } from "@winnow/core/values/table";

export interface Figure {
  readonly value: number;
  /** Half a unit of the last digit: 0.005 for `0.90`. */
  readonly rounding: number;
}

export function parseFigure(printed: string): Figure | undefined {
  // Typeset tables have a true minus sign.
  const text = printed.replaceAll("\u2212", "-");
  const match = /^[+-]?(?=\.?\d)\d*(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text);
  if (!match) return undefined;
  const [, decimals = "", exponent = "0"] = match;
  const value = Number(text);
  const rounding = Number(`0.5e${Number(exponent) - decimals.length}`);
  return Number.isFinite(value) && Number.isFinite(rounding) ? { value, rounding } : undefined;
}

export function isNumber(cell: Cell | undefined): cell is number {
  return Number.isFinite(cell);
}

/** `a >= b`, forgiving the last bits: in binary, 0.95 - 0.94 is more than 0.01. */
export function isAtLeast(a: number, b: number): boolean {
  return a >= b - 4 * Number.EPSILON * Math.max(Math.abs(a), Math.abs(b));
}

export function isWithin(value: number, target: number, tolerance: number): boolean {
  return isAtLeast(value + tolerance, target) && isAtLeast(target + tolerance, value);
}
