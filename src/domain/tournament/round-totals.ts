import { MOST_SEATS, POINT, type Scoring } from "./layout.ts";

/** Rows are the seats, then the draws, then the entrants. */
export function drawRow(seats: number): number {
  return seats;
}

export function entrantRow(entrant: number, seats: number): number {
  return seats + 1 + entrant;
}

/** The points won and on offer in one round, for counts that need more of a round than its squares. */
export class RoundTotals {
  readonly won: Float64Array;
  readonly offered: Float64Array;

  constructor(
    private readonly scoring: Scoring,
    entrants: number,
    private readonly seats: number,
    private readonly tables: number,
  ) {
    this.won = new Float64Array(entrantRow(entrants, seats));
    this.offered = new Float64Array(this.won.length).fill(POINT * tables, 0, seats);
    this.offered[drawRow(seats)] = tables;
  }

  /** Reads a round of a block, counting from the block's first. */
  read(verdicts: Uint8Array, seatings: Int32Array, round: number): void {
    const { won, offered, seats, tables } = this;
    const { points, drawn } = this.scoring;
    const firstEntrant = entrantRow(0, seats);
    for (let row = 0; row < won.length; row++) won[row] = 0;
    for (let row = firstEntrant; row < won.length; row++) offered[row] = 0;

    let at = seatings.length === tables * seats ? 0 : round * tables * seats;
    for (let battle = round * tables; battle < (round + 1) * tables; battle++) {
      const verdict = verdicts[battle];
      won[drawRow(seats)] += drawn[verdict];
      for (let seat = 0; seat < seats; seat++, at++) {
        won[seat] += points[verdict * MOST_SEATS + seat];
        won[firstEntrant + seatings[at]] += points[verdict * MOST_SEATS + seat];
        offered[firstEntrant + seatings[at]] += POINT;
      }
    }
  }
}
