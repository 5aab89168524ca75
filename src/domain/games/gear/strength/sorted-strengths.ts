/** One group's entrants, weakest first. Those of equal strength share a level, and always fare alike. */
export class SortedStrengths {
  readonly strengths: Float64Array;
  readonly size: number;
  /** By level: the halves of a point that each of its entrants has taken in this round. */
  readonly halves: Int32Array;
  /** By level, and once past the top: how many entrants stand below it. */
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
      (level) => strengths.filter((strength) => strength < level).length,
    );
  }

  /** Every entrant here meets every one of `rivals` once, with this lead. */
  face(rivals: SortedStrengths, lead: number): void {
    const { strengths, halves, below } = this;
    const { strengths: theirs, below: weaker } = rivals;
    let won = 0;
    let unbeaten = 0;
    for (let level = 0, rival = 0; level < strengths.length; level++) {
      const reach = strengths[level] + lead;
      while (rival < theirs.length && theirs[rival] < reach) rival++;
      const beaten = weaker[rival];
      const held = rival < theirs.length && theirs[rival] === reach ? weaker[rival + 1] : beaten;
      const entrants = below[level + 1] - below[level];
      halves[level] += beaten + held;
      won += entrants * beaten;
      unbeaten += entrants * held;
    }
    this.won = won;
    this.unbeaten = unbeaten;
  }
}
