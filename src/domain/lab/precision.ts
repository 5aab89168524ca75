/** Stopping once the intervals are narrow enough. */
import type { Estimator } from "../core/statistics/estimator.ts";
import { Z_95 } from "../core/statistics/intervals.ts";
import { rounded } from "../core/statistics/rounding.ts";
import { scoringOf, type Tally } from "../core/tally.ts";
import { drawRow, entrantRow, rowSample } from "../engine/score-samples.ts";
import type { Balance } from "./result.ts";
import type { ResolvedTournament } from "./tournament.ts";

/**
 * The rule looks at widths alone, never at which side of a band a score is on, so looking often costs little. But a
 * run that happens to seem one-sided also seems steady, and stops early. This much more width makes up for that.
 */
export const STOPPING_WIDENING = 1.06;

const STAGE_GROWTH = 1.5;
const SHORTEST_STAGE = 30;

/** Enough for the score that varies most: a coin toss a round. */
export function roundsEnoughFor(precision: number): number {
  const spread = (Z_95 * STOPPING_WIDENING) / (2 * precision);
  return Math.ceil(spread * spread);
}

/** The round counts at which a run may stop. One is the count that is sure to be enough, unless `cap` comes first. */
export function stagesFor(precision: number, cap: number): number[] {
  // Even a run with no losses at all needs about this many rounds.
  const fewest = Math.max(SHORTEST_STAGE, 2 / precision);
  const enough = Math.max(SHORTEST_STAGE, roundsEnoughFor(precision));
  const ends: number[] = [];
  for (let end = enough / STAGE_GROWTH; end >= fewest; end /= STAGE_GROWTH) ends.unshift(Math.ceil(end));
  for (let end = enough; end < cap; end *= STAGE_GROWTH) ends.push(Math.ceil(end));
  return [...ends.filter((end) => end < cap), cap];
}

export function precisionOf(
  { game, setup }: ResolvedTournament,
  tally: Tally,
  wanted: number,
  estimator: Estimator,
): NonNullable<Balance["precision"]> {
  const scoring = scoringOf(game);
  let widest = 0;
  for (let row = 0; row < entrantRow(setup.entrants.length, setup.seats); row++) {
    if (row === drawRow(setup.seats)) continue;
    const { low, high } = estimator.score(rowSample(tally, scoring, setup.seats, row));
    widest = Math.max(widest, high - low);
  }
  const halfWidth = rounded(widest / 2);
  return { met: halfWidth <= wanted, halfWidth };
}
