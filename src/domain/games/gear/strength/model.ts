/**
 * A short cut that a kernel may offer for two seats. It applies where entrants fall into at most four groups, all battles
 * have one length, and seat 0's margin is its strength, less seat 1's, plus a lead that only the round and the two groups
 * decide. A round can then be counted from the sorted strengths, without looking at its battles one by one.
 *
 * A pairing is `seat 0's group * 4 + seat 1's group`. A result is `WIN`, `DRAW` or `LOSS`, as seat 0 sees it.
 */
export interface StrengthModel {
  /** By entrant, numbered from 0 without gaps. */
  readonly groups: Int8Array;
  /** By entrant, in hundredths. */
  readonly strengths: Float64Array;
  /** By result. */
  readonly verdicts: Uint8Array;
  readonly length: number;
  /** The part of the lead that seat 0 always has. */
  readonly seatLead: number;
  /**
   * Plays some rounds, and adds them to the item counts. For each, `judge` is given the rest of seat 0's lead by pairing,
   * and answers with the round's battles by `pairing * 4 + result`.
   */
  play(
    firstRound: number,
    rounds: number,
    itemCounts: Float64Array,
    judge: (round: number, leads: Float64Array) => Int32Array,
  ): void;
}
