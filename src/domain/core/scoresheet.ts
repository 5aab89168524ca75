import type { Outcome } from "./outcome.ts";

/** Room for a block of battles, which a kernel fills and the tallies read. The caller owns it and reuses it. */
export class Scoresheet {
  /** By battle: see `verdictOf`. */
  readonly verdicts: Uint8Array;
  /** By battle: how many steps it took. */
  readonly lengths: Int32Array;
  /** By battle: seat 0's score less the best other score, in hundredths. */
  readonly margins: Float64Array;
  /** See `countItems`. A kernel adds to these, and overwrites the rest. */
  readonly itemCounts: Float64Array;
  /** By column (see `metricColumns`), then by battle: a metric in millionths, or `NaN` where the battle has none. */
  readonly metrics: readonly Float64Array[];

  constructor(battles: number, itemCounters: number, metricColumns = 0) {
    this.metrics = Array.from({ length: metricColumns }, () => new Float64Array(battles));
    this.verdicts = new Uint8Array(battles);
    this.lengths = new Int32Array(battles);
    this.margins = new Float64Array(battles);
    this.itemCounts = new Float64Array(itemCounters);
  }

  /** Takes one battle from another scoresheet, without its item counts. */
  copy(battle: number, source: Scoresheet, from: number): void {
    this.verdicts[battle] = source.verdicts[from];
    this.lengths[battle] = source.lengths[from];
    this.margins[battle] = source.margins[from];
    for (let column = 0; column < this.metrics.length; column++)
      this.metrics[column][battle] = source.metrics[column][from];
  }
}

/** What a kernel may know already about the battles that it wrote, which saves reading them one by one. */
export interface Summary {
  /** Each verdict, with its number of battles. */
  readonly verdicts: readonly (readonly [number, number])[];
  /** The one length that all the battles have. */
  readonly length: number;
  readonly highestMargin: number;
  readonly lowestMargin: number;
}

/** A battle's result in one byte: a bit for each seat that shares the point, and above them an index into `endings`. */
export function verdictOf(firstSeats: number, ending: number): number {
  return firstSeats | (ending << 4);
}

export function firstSeatsOf(verdict: number): number {
  return verdict & 15;
}

export function endingOf(verdict: number): number {
  return verdict >> 4;
}

export function verdictFor({ shares, reason }: Outcome, endings: readonly string[]): number {
  const firstSeats = shares.reduce((bits, share, seat) => (share > 0 ? bits | (1 << seat) : bits), 0);
  return verdictOf(firstSeats, endings.indexOf(reason));
}

/** A seat's score less the best other, in hundredths. Kernels call it for each battle, so it allocates nothing. */
export function marginOf(scores: readonly number[], seat = 0): number {
  let best = Number.NEGATIVE_INFINITY;
  for (let other = 0; other < scores.length; other++) if (other !== seat) best = Math.max(best, scores[other]);
  return Math.round(scores[seat] * 100) - Math.round(best * 100);
}
