import { PairCounts } from "../../../core/counts/round-counts.ts";
import { DRAW, ENTRANT, LOSS, POINT, type Scoring, WIN } from "../../../core/tally-layout.ts";
import { Gaps } from "./gaps.ts";
import type { StrengthModel } from "./model.ts";
import { SortedStrengths } from "./sorted-strengths.ts";

/** Fills the columns of a round-robin of duels from a strength model's leads. */
export class StrengthCounts extends PairCounts {
  /** By result: every battle so far. */
  readonly battles = new Float64Array(3);
  /** By `pairing * 4 + result`: the last round's battles. */
  readonly results = new Int32Array(64);
  /** Seat 0's widest margins so far. */
  private highest = Number.NEGATIVE_INFINITY;
  private lowest = Number.POSITIVE_INFINITY;
  private readonly groups: readonly SortedStrengths[];
  private readonly gaps: readonly (readonly Gaps[])[];
  /** By group, then by `level * 2`: each round's halves summed, and their squares. */
  private readonly totals: readonly Float64Array[];

  constructor(
    scoring: Scoring,
    private readonly model: StrengthModel,
  ) {
    const { groups, strengths } = model;
    super(scoring, groups.length, 2);
    this.groups = Array.from(
      { length: Math.max(...groups) + 1 },
      (_, group) => new SortedStrengths([...strengths].filter((_strength, entrant) => groups[entrant] === group)),
    );
    this.gaps = this.groups.map((own) => this.groups.map((rivals) => new Gaps(own, rivals)));
    this.totals = this.groups.map(({ halves }) => new Float64Array(halves.length * 2));
  }

  /** Counts a round. Returns whether it has a battle that may set a record. */
  readLeads(leads: Float64Array): boolean {
    const { groups, battles, results } = this;
    const { seatLead } = this.model;
    let isNotable = false;
    let seatHalves = 0;
    let draws = 0;
    for (let first = 0; first < groups.length; first++) {
      for (let second = 0; second < groups.length; second++) {
        const pairing = first * 4 + second;
        if (this.meet(groups[first], groups[second], seatLead + leads[pairing], pairing * 4)) isNotable = true;
        this.gaps[first][second].addRound(seatLead + leads[pairing], seatLead + leads[second * 4 + first]);
        for (let result = 0; result < 3; result++) {
          if (battles[result] === 0 && results[pairing * 4 + result] > 0) isNotable = true;
          battles[result] += results[pairing * 4 + result];
        }
        seatHalves += 2 * results[pairing * 4 + WIN] + results[pairing * 4 + DRAW];
        draws += results[pairing * 4 + DRAW];
      }
    }
    this.addSeats(seatHalves, draws);
    this.endRound();
    return isNotable;
  }

  /** Returns whether a margin is the widest yet. */
  private meet(first: SortedStrengths, second: SortedStrengths, lead: number, row: number): boolean {
    const { results } = this;
    second.face(first, -lead);
    first.face(second, lead);
    results[row + WIN] = first.won;
    results[row + DRAW] = first.unbeaten - first.won;
    results[row + LOSS] = first.size * second.size - first.unbeaten;
    // Within a group, `face` has also set each entrant against itself.
    if (first === second) results[row + (lead > 0 ? WIN : lead < 0 ? LOSS : DRAW)] -= first.size;
    if (first === second && first.size === 1) return false;

    const highest = first.strengths[first.strengths.length - 1] - second.strengths[0] + lead;
    const lowest = first.strengths[0] - second.strengths[second.strengths.length - 1] + lead;
    if (highest <= this.highest && lowest >= this.lowest) return false;
    this.highest = Math.max(this.highest, highest);
    this.lowest = Math.min(this.lowest, lowest);
    return true;
  }

  private endRound(): void {
    for (let group = 0; group < this.groups.length; group++) {
      const { halves } = this.groups[group];
      const totals = this.totals[group];
      for (let level = 0; level < halves.length; level++) {
        // An entrant took both halves of the point that it played against itself.
        const own = halves[level] - 2;
        totals[level * 2] += own;
        totals[level * 2 + 1] += own * own;
        halves[level] = 0;
      }
    }
  }

  protected override complete(): void {
    const { groups, strengths } = this.model;
    const writers = this.gaps.map((row) => row.map((gaps) => gaps.settle()));
    const half = POINT / 2;
    for (let earlier = 0, pair = 0; earlier < this.size; earlier++) {
      const group = groups[earlier];
      const level = this.groups[group].strengths.indexOf(strengths[earlier]);
      this.entrants[earlier * ENTRANT.width + ENTRANT.points] = this.totals[group][level * 2] * half;
      this.entrants[earlier * ENTRANT.width + ENTRANT.pointsSquared] = this.totals[group][level * 2 + 1] * half * half;
      for (let later = earlier + 1; later < this.size; later++, pair++) {
        writers[group][groups[later]](strengths[earlier] - strengths[later], this.ways, pair * 16);
      }
    }
    super.complete();
  }
}
