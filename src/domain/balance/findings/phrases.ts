import { isObject } from "../../document/schema.ts";
import type { Interval } from "../../statistics/rounding.ts";
import type { PlayedTournament } from "../../tournament/result.ts";
import { listed, percent } from "../../words.ts";
import type { Range } from "../request.ts";

/** A result that still lacks its findings. */
export type Report = Omit<PlayedTournament, "findings">;

const MOST_NAMED = 3;

/** As many decimals of a percentage as it takes to tell the ends apart. */
function decimalsFor({ low, high }: Interval): number {
  return high === low ? 2 : high - low < 0.0002 ? 3 : high - low < 0.002 ? 2 : 1;
}

export function withInterval(interval: Interval): string {
  const [estimate, low, high] = [interval.estimate, interval.low, interval.high].map((value) =>
    percent(value, decimalsFor(interval)),
  );
  return interval.low === interval.high ? estimate : `${estimate} (${low} to ${high})`;
}

export function signed(value: number, decimals: number): string {
  const digits = Math.abs(value).toFixed(decimals);
  return Number(digits) === 0 ? digits : `${value < 0 ? "-" : "+"}${digits}`;
}

/** A change of score, in percentage points. */
export function inPoints(interval: Interval): string {
  const [estimate, low, high] = [interval.estimate, interval.low, interval.high].map((value) =>
    signed(value * 100, decimalsFor(interval)),
  );
  return interval.low === interval.high ? `${estimate} points` : `${estimate} points (${low} to ${high})`;
}

export function rangeText(range: Range, unit: string): string {
  return range.map((end) => `${Math.round(end * 1e8) / 1e6}${unit}`).join(" to ");
}

/** The first few of a list, and a count of the rest. */
export function few(phrases: readonly string[]): string {
  const rest = phrases.length - MOST_NAMED;
  return listed(rest > 1 ? [...phrases.slice(0, MOST_NAMED), `${rest} more`] : phrases);
}

/** JSON as a person would type it into a request. */
export function typed(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(typed).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, each]) => `"${key}": ${typed(each)}`)
    .join(", ")}}`;
}
