/** Means of metrics and of lengths: by seat, by entrant and by encounter. The round is the unit of sampling. */
import type { Accumulator, Schedule } from "../core/accumulator.ts";
import { RoundSums, type Stretch, sampleIn } from "../core/counts/round-sums.ts";
import type { Game, TournamentSetup } from "../core/game.ts";
import { METRIC_UNIT, type Metric, metricColumns } from "../core/metrics.ts";
import type { Scoresheet } from "../core/scoresheet.ts";
import { certainly, type Estimator } from "../core/statistics/estimator.ts";
import type { Interval } from "../core/statistics/rounding.ts";
import { type Tally, tableCount } from "../core/tally.ts";
import { total } from "./score-samples.ts";

/**
 * Where each mean is in its column. After the seats comes the overall mean, and then each entrant's where there are
 * several, or in a gauntlet each encounter's. Stored tallies have this layout, so it is frozen.
 */
export function meanRows(setup: TournamentSetup): { overall: number; first: number; size: number } {
  const { entrants, seats, opponents = 0 } = setup;
  const own = opponents > 0 ? tableCount(entrants.length, seats, opponents) : entrants.length > 1 ? entrants.length : 0;
  return { overall: seats, first: seats + 1, size: seats + 1 + own };
}

export const LENGTH_MEANS = "lengthMeans";

/** A metric's column is named by its place, since its own name may be any text. */
export function metricMeans(index: number): string {
  return `metricMeans${index}`;
}

export function metricsOf(game: Game, setup: TournamentSetup): readonly Metric[] {
  return game.metrics?.(setup) ?? [];
}

/** A figure by battle: one column, or one for each seat. */
export type Columns = readonly Float64Array[];

/** By metric: its columns of a scoresheet. */
export function columnsOf(metrics: readonly Metric[], sheet: Scoresheet, seats: number): Columns[] {
  return metrics.map((_, index) => {
    const [from, to] = [index, index + 1].map((end) => metricColumns(metrics.slice(0, end), seats));
    return sheet.metrics.slice(from, to);
  });
}

/** A row's total in each round. `count` is how many values that is, where none is missing and all sit equally often. */
interface Totals extends Stretch {
  readonly row: number;
  readonly totals: Float64Array;
  readonly count: number;
}

/** Many a share is 0 in nearly every battle, and one quick look then saves several slow ones. */
export function isZero(values: Float64Array, battles: number): boolean {
  for (let battle = 0, end = battles | 0; battle < end; battle++) if (values[battle] !== 0) return false;
  return true;
}

function gather(values: Float64Array, tables: number, rounds: number, totals: Float64Array): Float64Array {
  if (tables === 1) return values;
  for (let round = 0, battle = 0; round < rounds; round++) {
    let sum = 0;
    for (const end = battle + tables; battle < end; battle++) sum += values[battle];
    totals[round] = sum;
  }
  return totals;
}

export function addUp(one: Float64Array, other: Float64Array, rounds: number, totals: Float64Array): Float64Array {
  for (let round = 0; round < rounds; round++) totals[round] = one[round] + other[round];
  return totals;
}

/** Sorts a block's battles into the rows of `meanRows`. What it gives holds until its next call. */
class Sorter {
  private readonly bySeat: Columns;
  private readonly overall: Float64Array;
  private readonly byEntrant: Float64Array;

  constructor(
    private readonly schedule: Schedule,
    private readonly setup: TournamentSetup,
  ) {
    const { block } = schedule;
    this.bySeat = Array.from({ length: setup.seats }, () => new Float64Array(block));
    this.overall = new Float64Array(block);
    this.byEntrant = new Float64Array(setup.opponents ? 0 : block * setup.entrants.length);
  }

  /** The overall row comes first. */
  sort(columns: Columns, rounds: number, withRows: boolean): Totals[] {
    const { tables } = this.schedule;
    const { seats, entrants, opponents } = this.setup;
    const { overall, first, size } = meanRows(this.setup);
    const byEntrant = withRows && !opponents && size > first;
    if (byEntrant) this.byEntrant.fill(0);
    const bySeat = columns.map((values, seat) => {
      if (!byEntrant) return gather(values, tables, rounds, this.bySeat[seat]);
      if (isZero(values, rounds * tables)) return this.bySeat[seat].fill(0);
      // A value of the whole battle goes to everyone at it.
      for (let each = seat; each < (columns.length > 1 ? seat + 1 : seats); each++) this.scatter(values, rounds, each);
      return this.bySeat[seat];
    });
    // A gauntlet is about its players, so the opponents' values count only as seat 1's.
    const pooled = opponents ? bySeat.slice(0, 1) : bySeat;
    const all = pooled.reduce((sum, next) => addUp(sum, next, rounds, this.overall));
    const rows: Totals[] = [];
    const add = (row: number, totals: Float64Array, count: number, from = 0, stride = 1): void =>
      void rows.push({ row, totals, count, from, stride, rounds });
    add(overall, all, tables * pooled.length);
    if (columns.length > 1) bySeat.forEach((totals, seat) => void add(seat, totals, tables));
    if (opponents && withRows) {
      for (let table = 0; table < tables; table++) add(first + table, columns[0], 1, table, tables);
    } else if (byEntrant) {
      const { length } = entrants;
      for (let at = 0; at < length; at++) add(first + at, this.byEntrant, (tables * seats) / length, at, length);
    }
    return rows;
  }

  /** Adds each battle's value to whoever had this seat, and finds the seat's totals on the way. */
  private scatter(values: Float64Array, rounds: number, seat: number): void {
    const { byEntrant } = this;
    const { tables } = this.schedule;
    const { seats, entrants } = this.setup;
    const [seatings, totals] = [this.schedule.seatings(), this.bySeat[seat]];
    for (let round = 0, battle = 0, place = seat; round < rounds; round++) {
      if (place >= seatings.length) place = seat;
      const first = round * entrants.length;
      let sum = 0;
      for (const end = battle + tables; battle < end; battle++, place += seats) {
        sum += values[battle];
        byEntrant[first + seatings[place]] += values[battle];
      }
      totals[round] = sum;
    }
  }
}

/** Adds figures of the block that a schedule last played to sums with the rows of `meanRows`. */
export class Averager {
  private readonly sorters: readonly [totals: Sorter, counts: Sorter];
  private spare: readonly [values: Columns, counts: Columns] | undefined;

  constructor(
    private readonly schedule: Schedule,
    private readonly setup: TournamentSetup,
    /** Without it, the rows of entrants are left empty, and those of encounters are left out. */
    private readonly withRows = false,
  ) {
    this.sorters = [new Sorter(schedule, setup), new Sorter(schedule, setup)];
  }

  open(): RoundSums {
    const { first, size } = meanRows(this.setup);
    return new RoundSums(this.setup.opponents && !this.withRows ? first : size);
  }

  /** Room for a column of the block. */
  column(): Float64Array {
    return new Float64Array(this.schedule.block * this.schedule.tables);
  }

  /** A battle that has `NaN` in the columns is left out. */
  add(sums: RoundSums, columns: Columns, rounds: number): void {
    if ("isEven" in this.schedule) {
      sums.makeRoom(rounds);
      const rows = this.sorters[0].sort(columns, rounds, this.withRows);
      // A gap shows in the overall row, before anything has been added.
      if (rows.every((each) => sums.addEven(each.row, each.totals, each.count, each))) return;
    }
    const fresh = (): Columns => Array.from({ length: this.setup.seats }, () => this.column());
    this.spare ??= [fresh(), fresh()];
    const [values, counts] = this.spare.map((each) => each.slice(0, columns.length));
    columns.forEach((given, seat) => {
      const [own, isGiven] = [values[seat], counts[seat]];
      for (let battle = 0, end = rounds * this.schedule.tables; battle < end; battle++) {
        const isGap = Number.isNaN(given[battle]);
        own[battle] = isGap ? 0 : given[battle];
        isGiven[battle] = isGap ? 0 : 1;
      }
    });
    this.addCounted(sums, values, this.countsOf(counts, rounds), rounds);
  }

  /** From columns that have 1 for each battle that counts, and else 0. It holds until the next call. */
  countsOf(columns: Columns, rounds: number): readonly Totals[] {
    return this.sorters[1].sort(columns, rounds, this.withRows);
  }

  /** The columns have 0 for each battle that does not count. It adds nothing, and gives false, where they have `NaN`. */
  addCounted(sums: RoundSums, columns: Columns, counts: readonly Totals[], rounds: number): boolean {
    sums.makeRoom(rounds);
    const rows = this.sorters[0].sort(columns, rounds, this.withRows);
    return rows.every((each, at) => sums.add(each.row, each.totals, counts[at].totals, each));
  }
}

/** Counts more of each block that is played. */
export interface Reader {
  read(rounds: number): void;
  sums(): Tally["sums"];
}

/** Gives what `factory` does, with the columns of a reader beside its own. */
export function withReader<Factory extends Pick<Schedule, "open">>(factory: Factory, reader: () => Reader): Factory {
  function open(): Accumulator {
    const [battles, { read, sums }] = [factory.open(), reader()];
    return {
      play(firstRound, rounds) {
        battles.play(firstRound, rounds);
        read(rounds);
      },
      tally() {
        const tally = battles.tally();
        return { ...tally, sums: { ...tally.sums, ...sums() } };
      },
    };
  }
  return { ...factory, open };
}

/** Adds the means of a figure to a schedule's tallies. `ready` gives its columns once a block has been played. */
export function withMean(
  schedule: Schedule,
  averager: Averager,
  name: string,
  ready: (rounds: number) => Columns,
): Schedule {
  return withReader(schedule, () => {
    const sums = averager.open();
    return { read: (rounds) => averager.add(sums, ready(rounds), rounds), sums: () => ({ [name]: sums.flush() }) };
  });
}

export function withMeanLength(schedule: Schedule, setup: TournamentSetup): Schedule {
  const averager = new Averager(schedule, setup, true);
  const lengths = averager.column();
  return withMean(schedule, averager, LENGTH_MEANS, (rounds) => {
    lengths.set(schedule.sheet.lengths.subarray(0, rounds * schedule.tables));
    return [lengths];
  });
}

/** Adds the means of the game's metrics, and of the length if asked, to a schedule's tallies. */
export function withMeans(schedule: Schedule, game: Game, setup: TournamentSetup, withLength: boolean): Schedule {
  let averager: Averager | undefined;
  const counted = columnsOf(metricsOf(game, setup), schedule.sheet, setup.seats).reduce((now, columns, metric) => {
    averager ??= new Averager(schedule, setup, true);
    return withMean(now, averager, metricMeans(metric), () => columns);
  }, schedule);
  return withLength ? withMeanLength(counted, setup) : counted;
}

/** A row's mean, or `null` if no battle gave it a value. */
export function meanOf({ sums }: Tally, name: string, row: number, estimator: Estimator, unit = 1): Interval | null {
  // Exact mode keeps no means. Its battles have one length.
  if (name === LENGTH_MEANS && !sums[name]) return certainly(Number(sums.steps[0]) / Number(total(sums.lengths)));
  const sample = sampleIn(sums[name], row);
  return sample && estimator.ratio(sample, unit);
}

/** The same for a metric, where a share keeps to 0 and 1. */
export function metricMeanOf(
  tally: Tally,
  { isShare }: Metric,
  name: string,
  row: number,
  estimator: Estimator,
): Interval | null {
  const mean = meanOf(tally, name, row, estimator, METRIC_UNIT);
  return mean && isShare ? { ...mean, low: Math.max(0, mean.low), high: Math.min(1, mean.high) } : mean;
}

/** Whether a row's values have had the same mean in every round. */
export function neverVaries({ sums }: Tally, name: string, row: number): boolean {
  const sample = sampleIn(sums[name], row);
  if (!sample) return !sums[name];
  const { won, wonSquared, offered, offeredSquared } = sample;
  return wonSquared * offered * offered === won * won * offeredSquared;
}
