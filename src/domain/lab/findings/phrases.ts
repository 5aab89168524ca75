import type { Design } from "../../core/game.ts";
import { nounOf } from "../../core/lists.ts";
import { type Interval, rounded } from "../../core/statistics/rounding.ts";
import { firstFew, formatNumber } from "../../core/text.ts";
import type { Figures } from "../../engine/result.ts";
import type { FullTournamentRequest, Range } from "../request.ts";
import type { Balance, Measure } from "../result.ts";

/** A result that still lacks its findings. */
export type Report = Figures &
  Partial<Balance> & { readonly request: FullTournamentRequest; readonly patched?: Design };

/** As many decimals of a percentage as it takes to tell the ends apart. */
function decimalsFor({ low, high }: Interval): number {
  return high === low ? 2 : high - low < 0.0002 ? 3 : high - low < 0.002 ? 2 : 1;
}

/** In percent, with the ends rounded outwards, so that a sentence never claims more than the figure does. */
function inPercent(interval: Interval, show: (value: number, decimals: number) => string): string[] {
  const { estimate, low, high } = interval;
  const decimals = decimalsFor(interval);
  const scale = Number(`1e${decimals}`);
  const [lowest, highest] = [low, high].map((end) => rounded(end * 100 * scale, 1e4));
  const ends = low === high ? [] : [Math.floor(lowest) / scale, Math.ceil(highest) / scale];
  return [estimate * 100, ...ends].map((value) => show(value, decimals));
}

export function withInterval(interval: Interval): string {
  const [estimate, ...ends] = inPercent(interval, (value, decimals) => `${value.toFixed(decimals)}%`);
  return ends.length > 0 ? `${estimate} (${ends.join(" to ")})` : estimate;
}

export function signed(value: number, decimals: number): string {
  const digits = Math.abs(value).toFixed(decimals);
  return Number(digits) === 0 ? digits : `${value < 0 ? "-" : "+"}${digits}`;
}

/** A change of score, in percentage points. */
export function inPoints(interval: Interval): string {
  const [estimate, ...ends] = inPercent(interval, signed);
  return ends.length > 0 ? `${estimate} percentage points (${ends.join(" to ")})` : `${estimate} percentage points`;
}

export function rangeText(range: Range, unit: string): string {
  return range.map((end) => `${Math.round(end * 1e8) / 1e6}${unit}`).join(" to ");
}

export function possessive(name: string): string {
  return name.endsWith("s") ? `${name}'` : `${name}'s`;
}

/** To three significant digits, or as a whole number where it has more. */
export function roughly(value: number): string {
  return formatNumber(Math.abs(value) < 100 ? Number(value.toPrecision(3)) : Math.round(value));
}

/** "poolSize" as "pool size". */
export function spacedOut(key: string): string {
  return key.replace(/-|(?<=[a-z])([A-Z])/g, (_, letter = "") => ` ${letter.toLowerCase()}`);
}

export function metricLabel({ metrics }: Pick<Figures, "metrics">, name: string): string {
  return metrics?.[name]?.label ?? spacedOut(name);
}

/** A measure as a sentence names it, such as "the margin" or "hit points left". */
export function measureLabel({ by, label = spacedOut(by), isShare }: Omit<Measure, "better">): string {
  if (by === "score" || by === "margin" || by === "length") return `the ${label}`;
  return isShare ? `the share "${label}"` : label;
}

/** A change of a measure. A share's is in percentage points. */
export function changeText(change: Interval, { isShare }: Pick<Measure, "isShare">): string {
  if (isShare) return inPoints(change);
  const decimals = [0.2, 0.02, 0.002].filter((width) => change.high - change.low < width).length + 1;
  const scale = Number(`1e${decimals}`);
  const ends = [Math.floor(change.low * scale), Math.ceil(change.high * scale)].map((end) =>
    signed(end / scale, decimals),
  );
  return signed(change.estimate, decimals) + (change.low < change.high ? ` (${ends.join(" to ")})` : "");
}

/** A finding names this many of a longer list. */
export const MAX_NAMED = 5;

export function namesOf(rows: readonly { readonly name: string }[], conjunction = "and"): string {
  const names = rows.map(({ name }) => name);
  return firstFew(names, MAX_NAMED, conjunction);
}

/** A report leads with this many findings, and keeps the rest for later. */
export const LEADING_FINDINGS = 5;

/** What a sweep sets, such as "Bolt's mp". `field` is that field in words. */
export function sweptName({ list, row }: { readonly list?: string; readonly row?: string }, field: string): string {
  if (row !== undefined) return `${possessive(row)} ${field}`;
  return list === undefined ? field : `${possessive(`every ${nounOf(list)}`)} ${field}`;
}
