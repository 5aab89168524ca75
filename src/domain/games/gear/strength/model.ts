/**
 * A short cut that a kernel may offer for two seats. It applies where entrants fall into at most four groups, all battles
 * have one length, and seat 0's margin is its strength, less seat 1's, plus a lead that only the round and the two groups
 * decide. A round can then be counted from the sorted strengths, without looking at its battles one by one.
 *
 * A pairing is `seat 0's group * 4 + seat 1's group`. A result is `WIN`, `DRAW` or `LOSS`, as seat 0 sees it.
 */
export interface StrengthModel {
  /** By entrant, numbered from 0 without gaps. */
  readonly groups: Int32Array;
  /** By entrant, in hundredths. */
  readonly strengths: Float64Array;
  /** By result. */
  readonly verdicts: Uint8Array;
  readonly length: number;
  /** Plays a round. By pairing: seat 0's lead, in hundredths. */
  leads(round: number): Float64Array;
  /** By `pairing * 4 + result`: the round's battles, which the caller fills before it calls `count`. */
  readonly results: Int32Array;
  /** Adds the round to the game's own counters. */
  count(itemCounts: Float64Array): void;
}
