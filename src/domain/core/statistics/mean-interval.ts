/** Intervals for changes, which unlike scores can be negative. */
import { type Interval, roundedInterval } from "./rounding.ts";
import type { ScoreSample } from "./score-interval.ts";

/** Sums over rounds of a whole number, and of its square. */
export interface MeanSample {
  readonly rounds: bigint;
  readonly sum: bigint;
  readonly squared: bigint;
}

/** Sums over rounds of products of two versions' points: the one version's first, and the other's second. */
export interface Products {
  readonly wonByWon: bigint;
  readonly wonByOffered: bigint;
  readonly offeredByWon: bigint;
  readonly offeredByOffered: bigint;
}

/**
 * A change is often 0 in nearly every round, and a short run may have seen none of the rest. So `z * z` unseen rounds
 * of a typical size join the squares, which gives a run of nothing but zeros the width that Wilson's interval has.
 */
function reachOf(squares: number, rounds: number, typical: number, z: number): number {
  const unbiased = rounds > 1 ? (squares * rounds) / (rounds - 1) : squares;
  return (z * Math.sqrt(unbiased + z * z * typical * typical)) / rounds;
}

function around(estimate: number, reach: number, bound: number): Interval {
  return roundedInterval(estimate, Math.max(-bound, estimate - reach), Math.min(bound, estimate + reach));
}

export interface Scale {
  /** How many of the sample's whole numbers make 1. */
  readonly unit: number;
  /** The size of a round's change, where it has one. */
  readonly typical: number;
  /** No change can be larger than this. */
  readonly bound: number;
}

/** The sample must hold at least one round. */
export function meanInterval(
  { rounds, sum, squared }: MeanSample,
  { unit, typical, bound }: Scale,
  z: number,
): Interval {
  const count = Number(rounds);
  const squares = Number(squared * rounds - sum * sum) / count / (unit * unit);
  return around(Number(sum) / count / unit, reachOf(squares, count, typical, z), bound);
}

/** The sum over rounds of the product of two samples' residuals, each multiplied by its sample's `offered`. */
function residualProducts(a: ScoreSample, b: ScoreSample, products: Products): bigint {
  return (
    products.wonByWon * a.offered * b.offered -
    products.wonByOffered * a.offered * b.won -
    products.offeredByWon * a.won * b.offered +
    products.offeredByOffered * a.won * b.won
  );
}

function residualSquares(sample: ScoreSample): bigint {
  const { wonSquared, wonByOffered, offeredSquared } = sample;
  const own = { wonByWon: wonSquared, wonByOffered, offeredByWon: wonByOffered, offeredByOffered: offeredSquared };
  return residualProducts(sample, sample, own);
}

/** The difference of two scores from the same rounds, by the delta method. What the rounds share cancels. */
export function differenceInterval(after: ScoreSample, before: ScoreSample, products: Products, z: number): Interval {
  const [a, b] = [after.offered * after.offered, before.offered * before.offered];
  const shared = 2n * residualProducts(after, before, products) * a * b;
  const variance =
    Number(residualSquares(after) * b * b + residualSquares(before) * a * a - shared) / Number(a * a * b * b);
  const rounds = Number(a) / Number(after.offeredSquared);
  const gain = after.won * before.offered - before.won * after.offered;
  const estimate = Number(gain) / Number(after.offered * before.offered);
  return around(estimate, reachOf(variance * rounds * rounds, rounds, 1, z), 1);
}

/**
 * The mean of values that come several to a round, or none, by the delta method for a ratio. `won` is their sum, in
 * parts of `unit`, and `offered` their count. Values that have never differed are allowed to differ by 1.
 */
export function ratioInterval(sample: ScoreSample, unit: number, z: number): Interval {
  const count = Number(sample.offered);
  const rounds = (count * count) / Number(sample.offeredSquared);
  const deviation = Math.sqrt(Number(residualSquares(sample)) * rounds) / (count * count * unit);
  const reach = reachOf(deviation * deviation * rounds, rounds, deviation || 1, z);
  return around(Number(sample.won) / count / unit, reach, Number.POSITIVE_INFINITY);
}
