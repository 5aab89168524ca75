/** The 95% intervals: of scores, and of changes, which unlike scores can be negative. */
import { exp } from "./elementary.ts";
import { type Interval, roundedInterval } from "./rounding.ts";

/** The normal quantile for a two-sided 95% interval. */
export const Z_95 = 1.959963984540054;
const ERROR_RATE = 0.05;
const SETTLED = 1e-10;

function density(z: number): number {
  return exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
}

/** The chance that a standard normal exceeds `z`, by Laplace's continued fraction. For `z` of about 2 and more. */
function tail(z: number): number {
  let denominator = z;
  for (let term = 100; term >= 1; term--) denominator = z + term / denominator;
  return density(z) / denominator;
}

/** The quantile at which `tests` two-sided intervals all hold together 95 times in 100, by Bonferroni's bound. */
export function correctedQuantile(tests: number): number {
  let z = Z_95;
  if (tests <= 1) return z;
  // The tail is convex, so Newton's steps approach from below and never overshoot.
  for (let step = 1; step > SETTLED; z += step) step = (tail(z) - ERROR_RATE / 2 / tests) / density(z);
  return z;
}

/** Sums over rounds of the points won in a round and of the points that were on offer in it. */
export interface ScoreSample {
  readonly won: bigint;
  readonly wonSquared: bigint;
  readonly offered: bigint;
  readonly offeredSquared: bigint;
  readonly wonByOffered: bigint;
}

/** The sample where every round offers the same points. */
export function evenSample(rounds: number, offeredPerRound: number, won: bigint, wonSquared: bigint): ScoreSample {
  const each = BigInt(offeredPerRound);
  const offered = each * BigInt(rounds);
  return { won, wonSquared, offered, offeredSquared: offered * each, wonByOffered: won * each };
}

/**
 * How much rounds vary, next to rounds that are won or lost whole, which vary most and count as 1.
 * A run that has shown no variation yet may still have some, so this never falls to 0.
 */
function dispersion(sample: ScoreSample, rounds: number, z: number): number {
  const { won, offered, offeredSquared } = sample;
  if (won === 0n || won === offered || rounds <= 1) return 1;
  const seen = Number(residualSquares(sample)) / Number(won * (offered - won) * offeredSquared);
  // The variation is itself an estimate. This widens a short run's interval about as Student's t would.
  const allowed = (seen * (rounds + 2)) / (rounds - 1);
  return Math.min(1, Math.max(allowed, (z * z) / (rounds + z * z)));
}

/**
 * The share of the points won, with Wilson's interval. Battles that share a deal are not independent, so it counts
 * rounds, each worth more than a coin toss by as much as rounds are steadier than coin tosses.
 */
export function scoreInterval(sample: ScoreSample, z = Z_95): Interval {
  if (sample.offered === 0n) return { estimate: 0.5, low: 0, high: 1 };
  const share = Number(sample.won) / Number(sample.offered);
  const rounds = Number(sample.offered * sample.offered) / Number(sample.offeredSquared);
  const pull = (z * z * dispersion(sample, rounds, z)) / rounds;

  const centre = (share + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * share * (1 - share) + (pull * pull) / 4) / (1 + pull);
  return roundedInterval(share, share === 0 ? 0 : centre - reach, share === 1 ? 1 : centre + reach);
}

/** The sample of the points that were not won. */
export function complementOf({ won, wonSquared, offered, offeredSquared, wonByOffered }: ScoreSample): ScoreSample {
  const lostSquared = offeredSquared - 2n * wonByOffered + wonSquared;
  return {
    won: offered - won,
    wonSquared: lostSquared,
    offered,
    offeredSquared,
    wonByOffered: offeredSquared - wonByOffered,
  };
}

/** An event is rare if it was seen in at most this many rounds, and in at most this share of them. */
const RARE_ROUNDS = 10;
const RARE_SHARE = 0.2;

/** The lower Poisson limit of a rare share, by Byar's approximation. For any other share, the share itself. */
function rareLimit({ won, wonSquared, offered, offeredSquared }: ScoreSample, z: number): number {
  const share = Number(won) / Number(offered);
  const events = Number(won * won) / Number(wonSquared);
  const rounds = Number(offered * offered) / Number(offeredSquared);
  if (!(events <= Math.min(RARE_ROUNDS, RARE_SHARE * rounds))) return share;
  const root = Math.max(0, 1 - 1 / (9 * events) - z / (3 * Math.sqrt(events)));
  return share * root * root * root;
}

/** Wilson's interval keeps too far from 0 after only a few events, and likewise from 1. This one reaches as far as it must. */
export function rareEventInterval(sample: ScoreSample, z: number): Interval {
  const { estimate, low, high } = scoreInterval(sample, z);
  const rare = roundedInterval(estimate, rareLimit(sample, z), 1 - rareLimit(complementOf(sample), z));
  return { estimate, low: Math.min(low, rare.low), high: Math.max(high, rare.high) };
}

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
