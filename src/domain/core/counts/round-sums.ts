/** Exact sums of values that come by rounds, from which a mean and its interval follow. */
import type { ScoreSample } from "../statistics/intervals.ts";
import { cellOf, column } from "../tally.ts";

/** A row has the sums of a `ScoreSample`, with a round's total as `won` and its number of values as `offered`. */
export const SUMS_WIDTH = 5;

/** A square can pass 2^53, so a total is split into a high and a low part of this size, and their products are summed. */
enum Split {
  size = 0x100000,
  inverse = 1 / 0x100000,
}
/** Every partial sum is exact in a double while the rounds, and the squares of the high parts, stay below these. */
const MAX_QUICK_ROUNDS = 8192;
const MAX_QUICK_HIGHS = 0x10000000000000;

enum Part {
  sum,
  highs,
  mixed,
  lows,
  count,
  countSquared,
  highByCount,
  lowByCount,
  width,
}

/**
 * A total that is too large for two parts is split into three. At these places start the sums of those parts, of their
 * products with each other, and of their products with the count.
 */
enum Wide {
  sum = 0,
  squared = 3,
  byCount = 9,
  count = 12,
  countSquared,
  width,
}

/** Where a row's rounds are in an array: at `from`, and then at every `stride`. */
export interface Stretch {
  readonly from: number;
  readonly stride: number;
  readonly rounds: number;
}

export class RoundSums {
  private readonly parts: Float64Array;
  private readonly sums: bigint[];
  private wide: Float64Array | undefined;
  private pending = 0;

  constructor(private readonly rows: number) {
    this.parts = new Float64Array(rows * Part.width);
    this.sums = new Array<bigint>(rows * SUMS_WIDTH).fill(0n);
  }

  /** Comes before the next rounds are added. */
  makeRoom(rounds: number): void {
    if (this.pending + rounds > MAX_QUICK_ROUNDS) this.flush();
    this.pending += rounds;
  }

  /** For rounds that each have `count` values. It adds nothing, and gives false, if a total is `NaN`. */
  addEven(row: number, totals: Float64Array, count: number, stretch: Stretch): boolean {
    const { from, stride, rounds } = stretch;
    let sum = 0;
    let highSum = 0;
    let highs = 0;
    let mixed = 0;
    let lows = 0;
    for (let at = from | 0, end = (from + rounds * stride) | 0; at < end; at = (at + stride) | 0) {
      const total = totals[at];
      const high = Math.trunc(total * Split.inverse);
      const low = total - high * Split.size;
      sum += total;
      highSum += high;
      highs += high * high;
      mixed += high * low;
      lows += low * low;
    }
    if (Number.isNaN(sum)) return false;
    if (this.addSquares(row, sum, highs, mixed, lows)) {
      this.addCounts(
        row,
        rounds * count,
        rounds * count * count,
        highSum * count,
        (sum - highSum * Split.size) * count,
      );
    } else this.addWide(row, totals, () => count, stretch);
    return true;
  }

  /** The same, for rounds that each have their own count. */
  add(row: number, totals: Float64Array, counts: Float64Array, stretch: Stretch): boolean {
    const { from, stride, rounds } = stretch;
    let sum = 0;
    let highs = 0;
    let mixed = 0;
    let lows = 0;
    let count = 0;
    let countSquared = 0;
    let highByCount = 0;
    let lowByCount = 0;
    for (let at = from | 0, end = (from + rounds * stride) | 0; at < end; at = (at + stride) | 0) {
      const total = totals[at];
      const values = counts[at];
      const high = Math.trunc(total * Split.inverse);
      const low = total - high * Split.size;
      sum += total;
      highs += high * high;
      mixed += high * low;
      lows += low * low;
      count += values;
      countSquared += values * values;
      highByCount += high * values;
      lowByCount += low * values;
    }
    if (Number.isNaN(sum)) return false;
    if (this.addSquares(row, sum, highs, mixed, lows))
      this.addCounts(row, count, countSquared, highByCount, lowByCount);
    else this.addWide(row, totals, (at) => counts[at], stretch);
    return true;
  }

  /** One round with one value. */
  addOne(row: number, value: number): void {
    if (!this.addAlike(row, value, 1, 1)) this.addRounds(row, value, 1, 1);
  }

  /** Rounds that each have this total of `count` values. It makes its own room. */
  addRepeated(row: number, total: number, count: number, rounds: number): void {
    const isFew = rounds <= MAX_QUICK_ROUNDS;
    if (isFew) this.makeRoom(rounds);
    if (!isFew || !this.addAlike(row, total, count, rounds)) this.addRounds(row, total, count, rounds);
  }

  private addAlike(row: number, total: number, count: number, rounds: number): boolean {
    const high = Math.trunc(total * Split.inverse);
    const low = total - high * Split.size;
    const fits = this.addSquares(row, rounds * total, rounds * high * high, rounds * high * low, rounds * low * low);
    if (fits) this.addCounts(row, rounds * count, rounds * count * count, rounds * high * count, rounds * low * count);
    return fits;
  }

  /** Adds nothing, and gives false, where doubles would lose digits. */
  private addSquares(row: number, sum: number, highs: number, mixed: number, lows: number): boolean {
    const { parts } = this;
    const at = row * Part.width;
    if (parts[at + Part.highs] + highs >= MAX_QUICK_HIGHS) return false;
    parts[at + Part.sum] += sum;
    parts[at + Part.highs] += highs;
    parts[at + Part.mixed] += mixed;
    parts[at + Part.lows] += lows;
    return true;
  }

  private addCounts(row: number, count: number, countSquared: number, highByCount: number, lowByCount: number): void {
    const { parts } = this;
    const at = row * Part.width;
    parts[at + Part.count] += count;
    parts[at + Part.countSquared] += countSquared;
    parts[at + Part.highByCount] += highByCount;
    parts[at + Part.lowByCount] += lowByCount;
  }

  private addWide(row: number, totals: Float64Array, countAt: (at: number) => number, stretch: Stretch): void {
    this.wide ??= new Float64Array(this.rows * Wide.width);
    const wide = this.wide.subarray(row * Wide.width);
    for (let round = 0, at = stretch.from; round < stretch.rounds; round++, at += stretch.stride) {
      const count = countAt(at);
      const above = Math.trunc(totals[at] * Split.inverse);
      const top = Math.trunc(above * Split.inverse);
      if (Math.abs(top) >= Split.size) {
        this.addRounds(row, totals[at], count, 1);
        continue;
      }
      const high = above - top * Split.size;
      const low = totals[at] - above * Split.size;
      wide[Wide.sum] += low;
      wide[Wide.sum + 1] += high;
      wide[Wide.sum + 2] += top;
      wide[Wide.squared] += low * low;
      wide[Wide.squared + 1] += low * high;
      wide[Wide.squared + 2] += low * top;
      wide[Wide.squared + 3] += high * high;
      wide[Wide.squared + 4] += high * top;
      wide[Wide.squared + 5] += top * top;
      wide[Wide.byCount] += low * count;
      wide[Wide.byCount + 1] += high * count;
      wide[Wide.byCount + 2] += top * count;
      wide[Wide.count] += count;
      wide[Wide.countSquared] += count * count;
    }
  }

  private flushWide(row: number, parts: Float64Array): void {
    if (parts[Wide.count] === 0) return;
    const wide = column(parts);
    const joined = (digits: bigint[]): bigint => digits.reduceRight((sum, digit) => sum * BigInt(Split.size) + digit);
    const [lows, lowHigh, lowTop, highs, highTop, tops] = wide.slice(Wide.squared, Wide.byCount);
    const squared = joined([lows, 2n * lowHigh, 2n * lowTop + highs, 2n * highTop, tops]);
    const [sum, byCount] = [Wide.sum, Wide.byCount].map((at) => joined(wide.slice(at, at + 3)));
    this.addExactly(row, [sum, squared, wide[Wide.count], wide[Wide.countSquared], byCount]);
  }

  private addRounds(row: number, ...figures: [total: number, count: number, rounds: number]): void {
    const [total, count, rounds] = figures.map(BigInt);
    this.addExactly(
      row,
      [total, total * total, count, count * count, total * count].map((sum) => sum * rounds),
    );
  }

  /** A sum often equals its row's first or the one above it, and sharing those saves over half of a wide tally's memory. */
  private addExactly(row: number, added: readonly bigint[]): void {
    const { sums } = this;
    const start = row * SUMS_WIDTH;
    for (let at = start; at < start + SUMS_WIDTH; at++) {
      const sum = sums[at] + added[at - start];
      const twin = sum === sums[start] || row === 0 ? start : at - SUMS_WIDTH;
      sums[at] = sum === sums[twin] ? sums[twin] : cellOf(sum);
    }
  }

  /** The column of a tally. */
  flush(): readonly bigint[] {
    const split = BigInt(Split.size);
    for (let row = 0; row < this.rows; row++) {
      if (this.wide) this.flushWide(row, this.wide.subarray(row * Wide.width, (row + 1) * Wide.width));
      if (this.parts[row * Part.width + Part.count] === 0) continue;
      const [sum, highs, mixed, lows, count, countSquared, highByCount, lowByCount] = column(
        this.parts.subarray(row * Part.width, (row + 1) * Part.width),
      );
      const squared = (highs * split + 2n * mixed) * split + lows;
      this.addExactly(row, [sum, squared, count, countSquared, highByCount * split + lowByCount]);
    }
    this.parts.fill(0);
    this.wide?.fill(0);
    this.pending = 0;
    return this.sums;
  }
}

/** A row of such a column, or `null` if it has no values. A tally that an earlier release began may lack the column. */
export function sampleIn(sums: readonly bigint[] | undefined, row: number): ScoreSample | null {
  const [won, wonSquared, offered, offeredSquared, wonByOffered] =
    sums?.slice(row * SUMS_WIDTH, (row + 1) * SUMS_WIDTH) ?? [];
  return offered ? { won, wonSquared, offered, offeredSquared, wonByOffered } : null;
}
