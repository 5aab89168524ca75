/** What each item is worth, against a replacement in the same deal. */

import type { Accumulator, AccumulatorFactory } from "../core/accumulator.ts";
import type { TournamentSetup } from "../core/game.ts";
import type { EffectLog, Lab } from "../core/lab.ts";
import { Purpose, Stream } from "../core/random.ts";
import { type Estimator, SampleEstimator } from "../core/statistics/estimator.ts";
import type { MeanSample } from "../core/statistics/mean-interval.ts";
import type { Interval } from "../core/statistics/rounding.ts";
import type { Tally } from "../core/tally.ts";
import type { Range } from "./request.ts";
import type { Effect } from "./result.ts";

export const DEFAULT_EFFECT_BAND: Range = [-0.05, 0.05];

/** A row of the `effects` column. */
const ROW = { rounds: 0, halves: 1, halvesSquared: 2, margin: 3, marginSquared: 4, width: 5 } as const;

/** One margin squared can pass 2^53, so it is split into a high and a low part, whose three products are summed. */
const SPLIT = 0x40000;
const COUNTERS = ROW.marginSquared + 3;
const MAX_ROUNDS = 0x10000;

/** The step of the effects stream that chooses the entrants. A game's meter has the steps above it. */
export const PAIRING_STEP = 0;

class EffectCounts implements EffectLog {
  private readonly counters: Float64Array;

  constructor(items: number) {
    this.counters = new Float64Array(items * COUNTERS);
  }

  add(item: number, halves: number, margin: number): void {
    const { counters } = this;
    const at = item * COUNTERS;
    const high = Math.trunc(margin / SPLIT);
    const low = margin - high * SPLIT;
    counters[at + ROW.rounds]++;
    counters[at + ROW.halves] += halves;
    counters[at + ROW.halvesSquared] += halves * halves;
    counters[at + ROW.margin] += margin;
    counters[at + ROW.marginSquared] += high * high;
    counters[at + ROW.marginSquared + 1] += high * low;
    counters[at + ROW.marginSquared + 2] += low * low;
  }

  column(): bigint[] {
    const split = BigInt(SPLIT);
    const sums: bigint[] = [];
    for (let at = 0; at < this.counters.length; at += COUNTERS) {
      const row = Array.from(this.counters.subarray(at, at + COUNTERS), BigInt);
      const [highs, mixed, lows] = row.splice(ROW.marginSquared);
      sums.push(...row, (highs * split + 2n * mixed) * split + lows);
    }
    return sums;
  }
}

/** Draws the two entrants that a round measures, by seat, from a stream that has entered the round. */
export function pairingOf(lots: Stream, entrants: number, seating: Int32Array): void {
  seating[0] = lots.open(Purpose.effects, PAIRING_STEP).below(entrants);
  seating[1] = entrants === 1 ? 0 : (seating[0] + 1 + lots.below(entrants - 1)) % entrants;
}

/** Each round measures one seating, drawn at random, so its cost does not grow with the entrants. */
export function effectAccumulator(lab: Lab, setup: TournamentSetup): AccumulatorFactory {
  const measure = lab.effects.meter(setup);
  const entrants = setup.entrants.length;
  const lots = new Stream();
  const seating = new Int32Array(2);

  function open(): Accumulator {
    const counts = new EffectCounts(lab.items(setup.config).length);
    return {
      play(firstRound, rounds) {
        for (let round = firstRound; round < firstRound + rounds; round++) {
          pairingOf(lots.enter(setup.key, round), entrants, seating);
          measure(round, seating[0], seating[1], counts);
        }
      },
      tally: () => ({ sums: { effects: counts.column() }, records: {} }),
    };
  }

  return { block: MAX_ROUNDS, maxRounds: MAX_ROUNDS, open };
}

function sampleOf({ sums }: Tally, item: number, first: number): MeanSample {
  const at = item * ROW.width;
  return {
    rounds: sums.effects[at + ROW.rounds],
    sum: sums.effects[at + first],
    squared: sums.effects[at + first + 1],
  };
}

export function scoreEffect(tally: Tally, item: number, estimator: Estimator): Interval {
  const sample = sampleOf(tally, item, ROW.halves);
  if (sample.rounds === 0n || !(estimator instanceof SampleEstimator)) return { estimate: 0, low: -1, high: 1 };
  return estimator.mean(sample, { unit: 2, typical: 1, bound: 1 });
}

/** The root mean square of the items' changes of margin, by the median item, so that one outlier widens no other. */
function typicalMargin(samples: readonly MeanSample[]): number {
  const sizes = samples.map(({ squared, rounds }) => Math.sqrt(Number(squared) / Number(rounds)) / 100);
  return sizes.sort((a, b) => a - b)[sizes.length >> 1];
}

export function effectsOf(
  lab: Lab,
  setup: TournamentSetup,
  tally: Tally,
  [least, most]: Range,
  estimator: SampleEstimator,
): Effect[] {
  const measured = lab.items(setup.config).flatMap((found, item) => {
    const margins = sampleOf(tally, item, ROW.margin);
    return found && margins.rounds > 0n ? { item, name: found.name, slot: found.slot, margins } : [];
  });
  const corrected = estimator.corrected(measured.length);
  const typical = typicalMargin(measured.map(({ margins }) => margins));
  return measured
    .map(({ margins, ...row }): Effect => {
      const { low, high } = scoreEffect(tally, row.item, corrected);
      return {
        ...row,
        rounds: Number(margins.rounds),
        score: scoreEffect(tally, row.item, estimator),
        margin: estimator.mean(margins, { unit: 100, typical, bound: Number.POSITIVE_INFINITY }),
        flag: low > most ? "strong" : high < least ? "dead" : null,
      };
    })
    .sort((a, b) => b.margin.estimate - a.margin.estimate);
}
