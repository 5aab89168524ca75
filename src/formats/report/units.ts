/** How the report writes its figures. */
import type { Interval } from "../../domain/statistics/rounding.ts";
import { grouped } from "../../domain/words.ts";

export interface Unit {
  /** From a result's figure to the number that is shown. */
  readonly factor: number;
  readonly suffix: string;
  readonly signed: boolean;
}

export const SHARE: Unit = { factor: 100, suffix: "%", signed: false };
/** A difference between two shares. */
export const POINTS: Unit = { factor: 100, suffix: "", signed: true };
export const AMOUNT: Unit = { factor: 1, suffix: "", signed: true };

export function figure(value: number, { factor, suffix, signed }: Unit, decimals = 1): string {
  const size = Math.abs(value * factor).toFixed(decimals);
  const sign = Number(size) === 0 ? "" : value < 0 ? "−" : signed ? "+" : "";
  const [whole, fraction] = size.split(".");
  return `${sign}${grouped(Number(whole))}${fraction ? `.${fraction}` : ""}${suffix}`;
}

/** Enough decimals to tell the ends apart. */
export function decimalsFor({ low, high }: Interval, { factor }: Unit): number {
  const width = (high - low) * factor;
  return width < 0.02 ? 3 : width < 0.2 ? 2 : 1;
}

export function span({ low, high }: Interval, unit: Unit, decimals: number): string {
  if (low === high) return "exact";
  return `${figure(low, { ...unit, suffix: "" }, decimals)} to ${figure(high, unit, decimals)}`;
}

/** Exact mode weighs tie-breaks, so its counts need not be whole. */
export function count(value: number): string {
  return grouped(Math.round(value));
}
