import { type Interval, roundedInterval } from "./rounding.ts";

/** The normal quantile for a two-sided 95% interval. */
export const Z_95 = 1.959963984540054;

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
function dispersion(
  { won, wonSquared, offered, offeredSquared, wonByOffered }: ScoreSample,
  rounds: number,
  z: number,
): number {
  if (won === 0n || won === offered || rounds <= 1) return 1;
  const residuals = wonSquared * offered * offered - 2n * won * offered * wonByOffered + won * won * offeredSquared;
  const seen = Number(residuals) / Number(won * (offered - won) * offeredSquared);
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
