/** Reads a tally's columns back as counts and as the samples behind each interval. */
import { evenSample, type ScoreSample } from "../statistics/score-interval.ts";
import { ENTRANT, HALVES, MOST_SEATS, OFFER, PAIR, POINT, type Scoring } from "./layout.ts";
import { drawRow, entrantRow } from "./round-totals.ts";
import type { Tally } from "./tally.ts";

export interface Showing {
  /** By `WIN`, `DRAW`, `LOSS` and `TIMED_OUT`. */
  readonly results: readonly bigint[];
  readonly sample: ScoreSample;
}

export function total(sums: readonly bigint[]): bigint {
  return sums.reduce((sum, each) => sum + each, 0n);
}

function tablesOf({ rounds, sums }: Tally): number {
  return Number(total(sums.verdicts) / BigInt(rounds));
}

export function seatShowing(tally: Tally, scoring: Scoring, seat: number): Showing {
  const results = [0n, 0n, 0n, 0n];
  let points = 0n;
  tally.sums.verdicts.forEach((battles, verdict) => {
    results[scoring.results[verdict * MOST_SEATS + seat]] += battles;
    points += battles * BigInt(scoring.points[verdict * MOST_SEATS + seat]);
  });
  return { results, sample: evenSample(tally.rounds, POINT * tablesOf(tally), points, tally.sums.seatsSquared[seat]) };
}

export function drawSample(tally: Tally, scoring: Scoring): ScoreSample {
  const draws = total(tally.sums.verdicts.filter((_, verdict) => scoring.drawn[verdict] === 1));
  return evenSample(tally.rounds, tablesOf(tally), draws, tally.sums.drawsSquared[0]);
}

export function entrantShowing({ rounds, sums }: Tally, entrant: number): Showing {
  const row = sums.entrants.slice(entrant * ENTRANT.width, (entrant + 1) * ENTRANT.width);
  const results = row.slice(0, 4);
  const [won, wonSquared, offered] = [row[ENTRANT.points], row[ENTRANT.pointsSquared], BigInt(POINT) * total(results)];
  if (!sums.offers) return { results, sample: evenSample(rounds, Number(offered / BigInt(rounds)), won, wonSquared) };
  const offeredSquared = sums.offers[entrant * OFFER.width + OFFER.squared];
  const wonByOffered = sums.offers[entrant * OFFER.width + OFFER.byPoints];
  return { results, sample: { won, wonSquared, offered, offeredSquared, wonByOffered } };
}

/** The sample behind a row of `RoundTotals`: a seat's, the draws' or an entrant's. */
export function rowSample(tally: Tally, scoring: Scoring, seats: number, row: number): ScoreSample {
  if (row === drawRow(seats)) return drawSample(tally, scoring);
  return (row < seats ? seatShowing(tally, scoring, row) : entrantShowing(tally, row - entrantRow(0, seats))).sample;
}

export function pairShowing({ sums }: Tally, pair: number): Showing {
  const row = sums.pairs.slice(pair * PAIR.width, (pair + 1) * PAIR.width);
  const results = row.slice(0, 4);
  const sample = {
    won: total(results.map((battles, result) => battles * BigInt(HALVES[result]))),
    wonSquared: row[PAIR.halvesSquared],
    offered: 2n * total(results),
    offeredSquared: 4n * row[PAIR.meetingsSquared],
    wonByOffered: 2n * row[PAIR.halvesByMeetings],
  };
  return { results, sample };
}
