import { DRAW, LOSS, WIN } from "../../../core/tally-layout.ts";
import type { SortedStrengths } from "./sorted-strengths.ts";

/** The results from a wide deficit to a wide lead. */
const RISING = [LOSS, DRAW, WIN];

/**
 * How the rounds went for each gap in strength between one group and another. A pair meets at home, in seat 0, and away.
 * Each way that those two can go holds over one range of gaps, so a round only marks where its ranges start and end.
 */
export class Gaps {
  private readonly gaps: Float64Array;
  /** By gap, then by the nine ways: the rounds whose range starts here, less those whose range has just ended. */
  private readonly marks: Float64Array;
  /** The gaps at which the results at home start, and their end; then the same away. */
  private readonly edges = new Int32Array(8);

  constructor(own: SortedStrengths, rivals: SortedStrengths) {
    const gaps = Array.from(own.strengths).flatMap((strength) =>
      Array.from(rivals.strengths, (rival) => strength - rival),
    );
    this.gaps = Float64Array.from(new Set(gaps)).sort();
    this.marks = new Float64Array((this.gaps.length + 1) * 9);
    this.edges[3] = this.gaps.length;
    this.edges[7] = this.gaps.length;
  }

  /** The place of the first gap that is at least this wide. */
  private placeOf(gap: number): number {
    const { gaps } = this;
    let low = 0;
    for (let high = gaps.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (gaps[middle] < gap) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private setEdges(at: number, levelGap: number): void {
    const place = this.placeOf(levelGap);
    this.edges[at + 1] = place;
    this.edges[at + 2] = place < this.gaps.length && this.gaps[place] === levelGap ? place + 1 : place;
  }

  /** Both leads are seat 0's. */
  addRound(homeLead: number, awayLead: number): void {
    const { edges, marks } = this;
    this.setEdges(0, -homeLead);
    this.setEdges(4, awayLead);
    for (let home = 0; home < 3; home++) {
      for (let away = 0; away < 3; away++) {
        const start = Math.max(edges[home], edges[4 + away]);
        const end = Math.min(edges[home + 1], edges[5 + away]);
        if (start >= end) continue;
        marks[start * 9 + home * 3 + away]++;
        marks[end * 9 + home * 3 + away]--;
      }
    }
  }

  /** Call once, after the last round. Gives a function that writes a gap's rounds to `ways[at + home * 4 + away]`. */
  settle(): (gap: number, ways: Float64Array, at: number) => void {
    const { marks } = this;
    for (let mark = 9; mark < marks.length; mark++) marks[mark] += marks[mark - 9];
    return (gap, ways, at) => {
      const row = this.placeOf(gap) * 9;
      for (let way = 0; way < 9; way++) ways[at + RISING[Math.floor(way / 3)] * 4 + RISING[way % 3]] = marks[row + way];
    };
  }
}
