import { gcd } from "./statistics/elementary.ts";

/** With fewer distinct values than this, a factor that they share is an accident. */
const TELLING = 3;

/** The largest of 1, 2, 5, 10, 20 and so on that is at most `limit`, or else 1. */
function roundNumber(limit: number): number {
  let power = 1;
  while (power * 10 <= limit) power *= 10;
  return power * ([5, 2].find((digit) => power * digit <= limit) ?? 1);
}

/** A step that suits these numbers: about a tenth of a typical one, and no finer than they are written. */
export function stepFor(values: readonly number[]): number {
  const sizes = values.map((value) => Math.round(Math.abs(value) * 100)).filter((hundredths) => hundredths > 0);
  if (sizes.length === 0) return 1;
  const shared = sizes.reduce(gcd);
  const grain = new Set(sizes).size >= TELLING ? shared : gcd(shared, 100);
  const median = sizes.sort((a, b) => a - b)[sizes.length >> 1];
  return (grain * roundNumber(median / grain / 10)) / 100;
}
