/** One group's entrants, weakest first. Those of equal strength share a rung, and always fare alike. */
export class Rungs {
  readonly strengths: Float64Array;
  readonly size: number;
  /** By rung: the halves of a point that each of its entrants has taken in this round. */
  readonly halves: Int32Array;
  /** By rung, and once past the top: how many entrants stand below it. */
  private readonly below: Int32Array;
  /** After `face`: the battles that this group won, and those it did not lose. */
  won = 0;
  unbeaten = 0;

  constructor(strengths: readonly number[]) {
    this.strengths = Float64Array.from(new Set(strengths)).sort();
    this.size = strengths.length;
    this.halves = new Int32Array(this.strengths.length);
    this.below = Int32Array.from(
      [...this.strengths, Number.POSITIVE_INFINITY],
      (rung) => strengths.filter((strength) => strength < rung).length,
    );
  }

  /** Every entrant here meets every one of `rivals` once, with this lead. */
  face(rivals: Rungs, lead: number): void {
    const { strengths, halves, below } = this;
    const { strengths: theirs, below: weaker } = rivals;
    let won = 0;
    let unbeaten = 0;
    for (let rung = 0, rival = 0; rung < strengths.length; rung++) {
      const reach = strengths[rung] + lead;
      while (rival < theirs.length && theirs[rival] < reach) rival++;
      const beaten = weaker[rival];
      const held = rival < theirs.length && theirs[rival] === reach ? weaker[rival + 1] : beaten;
      const entrants = below[rung + 1] - below[rung];
      halves[rung] += beaten + held;
      won += entrants * beaten;
      unbeaten += entrants * held;
    }
    this.won = won;
    this.unbeaten = unbeaten;
  }
}
