/** Means of metrics and of lengths: by seat, by entrant and by encounter. The round is the unit of sampling. */
import type { Accumulator, Schedule } from "../core/accumulator.ts";
import type { Game, TournamentSetup } from "../core/game.ts";
import { METRIC_UNIT, type Metric } from "../core/metrics.ts";
import { certainly, type Estimator } from "../core/statistics/estimator.ts";
import type { Interval } from "../core/statistics/rounding.ts";
import { column, MAX_SEATS, type Tally, tableCount } from "../core/tally.ts";
import { total } from "./score-samples.ts";

/** A row of a means column: the sums of a `ScoreSample`, with values as `won` and their count as `offered`. */
const WIDTH = 5;

/** A square can pass 2^53, so a total is split into a high and a low part of this size, and their products are summed. */
const SPLIT = 0x100000;
/** Totals below this, in this many rounds, keep every partial sum exact in a double. */
const MAX_QUICK_TOTAL = 0x8000000000;
const MAX_QUICK_ROUNDS = 8192;
const PARTS = 8;

/** Exact sums, for each of some groups, of each round's total and count, of their squares and of their product. */
class RoundSums {
  private readonly parts: Float64Array;
  private readonly sums: bigint[];
  private pending = 0;

  constructor(private readonly groups: number) {
    this.parts = new Float64Array(groups * PARTS);
    this.sums = new Array<bigint>(groups * WIDTH).fill(0n);
  }

  /** Comes before the next rounds are added. */
  makeRoom(rounds: number): void {
    if (this.pending + rounds > MAX_QUICK_ROUNDS) this.flush();
    this.pending += rounds;
  }

  /** For a group whose rounds each have `count` values, and a total below `MAX_QUICK_TOTAL`. */
  addEven(group: number, totals: Float64Array | Int32Array, rounds: number, count: number): void {
    let sum = 0;
    let highSum = 0;
    let highs = 0;
    let mixed = 0;
    let lows = 0;
    for (let round = 0; round < rounds; round++) {
      const total = totals[round];
      const high = Math.trunc(total / SPLIT);
      const low = total - high * SPLIT;
      sum += total;
      highSum += high;
      highs += high * high;
      mixed += high * low;
      lows += low * low;
    }
    const byCount = [rounds, rounds * count, highSum, sum - highSum * SPLIT].map((part) => part * count);
    this.addParts(group, [sum, highs, mixed, lows, ...byCount]);
  }

  private addParts(group: number, parts: readonly number[]): void {
    for (let part = 0; part < PARTS; part++) this.parts[group * PARTS + part] += parts[part];
  }

  /** `totals` and `counts` are by group, then by round. The groups before `firstGroup` have no values. */
  add(totals: Float64Array, counts: Int32Array, rounds: number, firstGroup: number): void {
    for (let group = firstGroup; group < this.groups; group++) {
      if (!this.addQuickly(group, totals, counts, rounds)) this.addSlowly(group, totals, counts, rounds);
    }
  }

  /** Adds nothing, and gives false, if a total is too large. The loop makes no call, so its sums stay in registers. */
  private addQuickly(group: number, totals: Float64Array, counts: Int32Array, rounds: number): boolean {
    let sum = 0;
    let highs = 0;
    let mixed = 0;
    let lows = 0;
    let count = 0;
    let countSquared = 0;
    let highByCount = 0;
    let lowByCount = 0;
    for (let at = group * rounds, end = at + rounds; at < end; at++) {
      const total = totals[at];
      const values = counts[at];
      if (Math.abs(total) >= MAX_QUICK_TOTAL) return false;
      const high = Math.trunc(total / SPLIT);
      const low = total - high * SPLIT;
      sum += total;
      highs += high * high;
      mixed += high * low;
      lows += low * low;
      count += values;
      countSquared += values * values;
      highByCount += high * values;
      lowByCount += low * values;
    }
    this.addParts(group, [sum, highs, mixed, lows, count, countSquared, highByCount, lowByCount]);
    return true;
  }

  private addSlowly(group: number, totals: Float64Array, counts: Int32Array, rounds: number): void {
    for (let at = group * rounds, end = at + rounds; at < end; at++) {
      const [total, count] = [BigInt(totals[at]), BigInt(counts[at])];
      this.addExactly(group, [total, total * total, count, count * count, total * count]);
    }
  }

  private addExactly(group: number, row: readonly bigint[]): void {
    for (let place = 0; place < WIDTH; place++) this.sums[group * WIDTH + place] += row[place];
  }

  flush(): readonly bigint[] {
    const split = BigInt(SPLIT);
    for (let group = 0; group < this.groups; group++) {
      const [sum, highs, mixed, lows, count, countSquared, highByCount, lowByCount] = column(
        this.parts.subarray(group * PARTS, (group + 1) * PARTS),
      );
      const squared = (highs * split + 2n * mixed) * split + lows;
      this.addExactly(group, [sum, squared, count, countSquared, highByCount * split + lowByCount]);
    }
    this.parts.fill(0);
    this.pending = 0;
    return this.sums;
  }
}

/**
 * Where each mean is in its column. After the seats comes the overall mean, and then each entrant's where there are
 * several, or in a gauntlet each encounter's. Stored tallies have this layout, so it is frozen.
 */
export function meanRows(setup: TournamentSetup): { overall: number; first: number; size: number } {
  const { entrants, seats, opponents = 0 } = setup;
  const own = opponents > 0 ? tableCount(entrants.length, seats, opponents) : entrants.length > 1 ? entrants.length : 0;
  return { overall: seats, first: seats + 1, size: seats + 1 + own };
}

/** One figure to average: its name in the tally, and its column of the scoresheet for each seat, or for the battle. */
interface Series {
  readonly name: string;
  readonly columns: readonly (Float64Array | Int32Array)[];
}

export const LENGTH_MEANS = "lengthMeans";

/** A metric's column is named by its place, since its own name may be any text. */
export function metricMeans(index: number): string {
  return `metricMeans${index}`;
}

export function metricsOf(game: Game, setup: TournamentSetup): readonly Metric[] {
  return game.metrics?.(setup) ?? [];
}

/** Adds a column to `totals`, unless it has `NaN`, or a value that every seat together could not sum quickly. */
function addIfSmall(values: Series["columns"][number], totals: Float64Array, rounds: number): boolean {
  for (let round = 0; round < rounds; round++) {
    if (!(Math.abs(values[round]) < MAX_QUICK_TOTAL / MAX_SEATS)) return false;
    totals[round] += values[round];
  }
  return true;
}

/** Adds the means of the game's metrics, and of the length if asked, to a schedule's tallies. */
export function withMeans(schedule: Schedule, game: Game, setup: TournamentSetup, withLength: boolean): Schedule {
  const { sheet, tables, block } = schedule;
  const { seats, opponents = 0 } = setup;
  const unread = [...sheet.metrics];
  const series: Series[] = [
    ...metricsOf(game, setup).map(({ perSeat }, index) => ({
      name: metricMeans(index),
      columns: unread.splice(0, perSeat ? seats : 1),
    })),
    ...(withLength ? [{ name: LENGTH_MEANS, columns: [sheet.lengths] }] : []),
  ];
  if (series.length === 0) return schedule;
  const { overall, first, size } = meanRows(setup);
  const totals = new Float64Array(size * block);
  const counts = new Int32Array(size * block);

  /** Sets a row to the totals of a column. */
  function gather(values: Series["columns"][number], rounds: number, row: number): void {
    for (let at = row * rounds, end = at + rounds, battle = 0; at < end; at++) {
      let total = 0;
      let count = 0;
      for (const last = battle + tables; battle < last; battle++) {
        const value = values[battle];
        if (Number.isNaN(value)) continue;
        total += value;
        count++;
      }
      totals[at] = total;
      counts[at] = count;
    }
  }

  /** Adds a column to a row for each table. A list that is shorter than the battles repeats. */
  function scatter(values: Series["columns"][number], rounds: number, rowOf: Int32Array, seat = 0, width = 1): void {
    for (let round = 0, battle = 0, place = seat; round < rounds; round++) {
      if (place >= rowOf.length) place = seat;
      for (let table = 0; table < tables; table++, battle++, place += width) {
        const value = values[battle];
        if (Number.isNaN(value)) continue;
        const at = (first + rowOf[place]) * rounds + round;
        totals[at] += value;
        counts[at]++;
      }
    }
  }

  function addToOverall(seat: number, rounds: number): void {
    for (let from = seat * rounds, at = overall * rounds, end = at + rounds; at < end; from++, at++) {
      totals[at] += totals[from];
      counts[at] += counts[from];
    }
  }

  const encounters = Int32Array.from({ length: opponents > 0 ? tables : 0 }, (_, table) => table);

  function read({ columns }: Series, rounds: number): void {
    totals.fill(0, overall * rounds);
    counts.fill(0, overall * rounds);
    if (columns.length === 1) gather(columns[0], rounds, overall);
    for (let seat = 0; seat < seats; seat++) {
      if (columns.length > 1) {
        gather(columns[seat], rounds, seat);
        // A gauntlet is about its players, so the opponents' values count only as seat 1's.
        if (opponents === 0 || seat === 0) addToOverall(seat, rounds);
      }
      if (opponents === 0 && size > first)
        scatter(columns[seat] ?? columns[0], rounds, schedule.seatings(), seat, seats);
    }
    if (opponents > 0) scatter(columns[0], rounds, encounters);
  }

  /** In a mirror match a round is one battle, so the columns are the totals. False if a value is missing or large. */
  function addMirror({ columns }: Series, rounds: number, sums: RoundSums): boolean {
    if (tables > 1 || size > first) return false;
    totals.fill(0, 0, rounds);
    if (!columns.every((values) => addIfSmall(values, totals, rounds))) return false;
    if (columns.length > 1) for (const [seat, values] of columns.entries()) sums.addEven(seat, values, rounds, 1);
    sums.addEven(overall, totals, rounds, columns.length);
    return true;
  }

  function open(): Accumulator {
    const battles = schedule.open();
    const sums = series.map(() => new RoundSums(size));
    return {
      play(firstRound, rounds) {
        battles.play(firstRound, rounds);
        series.forEach((each, index) => {
          sums[index].makeRoom(rounds);
          if (addMirror(each, rounds, sums[index])) return;
          read(each, rounds);
          sums[index].add(totals, counts, rounds, each.columns.length > 1 ? 0 : overall);
        });
      },
      tally() {
        const tally = battles.tally();
        const means = series.map(({ name }, index) => [name, sums[index].flush()]);
        return { ...tally, sums: { ...tally.sums, ...Object.fromEntries(means) } };
      },
    };
  }

  return { ...schedule, open };
}

/** A row's mean, or `null` if no battle gave it a value. */
export function meanOf({ sums }: Tally, name: string, row: number, estimator: Estimator): Interval | null {
  // Exact mode keeps no means. Its games have no metrics, and battles of one length.
  if (!sums[name]) return certainly(Number(sums.steps[0]) / Number(total(sums.lengths)));
  const [won, wonSquared, offered, offeredSquared, wonByOffered] = sums[name].slice(row * WIDTH, (row + 1) * WIDTH);
  const unit = name === LENGTH_MEANS ? 1 : METRIC_UNIT;
  return offered === 0n ? null : estimator.ratio({ won, wonSquared, offered, offeredSquared, wonByOffered }, unit);
}

/** Whether a row's values have had the same mean in every round. */
export function neverVaries({ sums }: Tally, name: string, row: number): boolean {
  if (!sums[name]) return true;
  const [won, wonSquared, offered, offeredSquared] = sums[name].slice(row * WIDTH, (row + 1) * WIDTH);
  return offered > 0n && wonSquared * offered * offered === won * won * offeredSquared;
}
