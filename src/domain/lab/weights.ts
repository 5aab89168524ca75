/** What one step of each stat is worth: the same battle is played with and without it (common random numbers). */

import { type AccumulatorFactory, BATTLES_PER_BLOCK, runInBlocks } from "../core/accumulator.ts";
import { type Cell, cellsAt, ownersOf, sizeOf, sizeOfCell, valueAt } from "../core/cells.ts";
import { RoundSums, sampleIn } from "../core/counts/round-sums.ts";
import { isAmount, shiftedDice } from "../core/dice.ts";
import { refuse } from "../core/errors.ts";
import { type FieldValue, stepFor } from "../core/fields.ts";
import { type Design, type Game, type Player, playerCount, type TournamentSetup } from "../core/game.ts";
import { ITEMS, PLAYERS, rowsOf } from "../core/lists.ts";
import type { Gauge } from "../core/metrics.ts";
import { Purpose, Stream } from "../core/random.ts";
import type { Scoresheet } from "../core/scoresheet.ts";
import { rivalsOf } from "../core/sides.ts";
import { rounded } from "../core/statistics/rounding.ts";
import { column, MAX_SEATS, scoringOf } from "../core/tally.ts";
import { formatNumber, quoted } from "../core/text.ts";
import { kernelFor, playEach, scoresheetFor } from "../engine/rules-kernel.ts";
import { type Staging, stagingOf } from "../engine/staging.ts";
import { battleWork, priceOf } from "../engine/work.ts";
import { type Analysis, playChanged } from "./analysis.ts";
import { marginYardstick, rankedBy, type Yardstick } from "./measure.ts";
import type { Weight } from "./result.ts";
import { designOf } from "./tournament.ts";

/** A round draws a table for each player, up to this many, so that its cost does not grow with the square of them. */
const MAX_TABLES = 8;
/** Players times stats. The kernel is given a changed player for each. */
const MAX_VARIANTS = 2048;
/** The drawing and the counting of one battle. */
const SAMPLING_WORK = 1;

interface Stat {
  readonly stat: string;
  readonly step: number;
  /** By player: the same player a step higher, or a step lower (`sign` −1) where the field's range ends. */
  readonly variants: readonly { readonly player: Player; readonly sign: number }[];
  /** Stored tallies have no place for it in the `weights` column, so it has a column that counts its own rounds. */
  readonly isApart: boolean;
}

/** A player with one stat changed: its own value, or else each of its members'. */
function withChange(game: Game, design: Design, cell: Cell, change: (value: FieldValue) => FieldValue): Player {
  const player = design.players[Number(cell.index)];
  if (cell.value === null && game.withMembers) return game.withMembers(design.config, player, cell.field, change);
  const isInherited = cell.value === null && cell.description.inherits;
  return { ...player, [cell.field]: change(isInherited ? sizeOfCell(game.fields, design, cell) : cell.value) };
}

/** Nothing, where a player has no number or dice for it, or no room to move it. */
function statOf(game: Game, design: Design, cells: readonly Cell[]): Stat[] {
  const [{ field: stat, description }] = cells;
  const { type, integer, min = -Infinity, max = Infinity } = description;
  const byPlayer = cells.map((cell) => {
    const values: FieldValue[] = [];
    withChange(game, design, cell, (value) => values[values.push(value) - 1]);
    return values;
  });
  if (!byPlayer.flat().every(isAmount)) return [];
  const sizes = byPlayer.flat().map(sizeOf);
  const given = rowsOf(design, ITEMS).map((item) => sizeOf(item[stat]));
  const suited = game.items?.statStep?.(design.config) ?? stepFor([...sizes, ...given]);
  const step =
    type === "dice" ? Math.ceil(description.step ?? 1) : (description.step ?? (integer ? Math.ceil(suited) : suited));
  const signs = byPlayer.map((values) => (values.some((value) => rounded(sizeOf(value) + step) > max) ? -1 : 1));
  if (byPlayer.some((values, at) => signs[at] < 0 && values.some((value) => sizeOf(value) - step < min))) return [];
  const variants = signs.map((sign, at) => {
    const stepped = (value: FieldValue): FieldValue =>
      typeof value === "string" ? shiftedDice(value, sign * step) : rounded(sizeOf(value) + sign * step);
    return { player: withChange(game, design, cells[at], stepped), sign };
  });
  return [{ stat, step, variants, isApart: type === "dice" || stat === "playouts" }];
}

function statsOf(game: Game, setup: TournamentSetup): Stat[] {
  const design = designOf(setup);
  const owners = ownersOf(game.fields, design);
  const stats: Stat[] = [];
  for (const [field, { type, choices, isEffort }] of Object.entries(game.fields.player)) {
    if ((type !== "number" && type !== "dice") || choices || isEffort) continue;
    const cells = cellsAt(owners, { list: PLAYERS, field }, () => "/weights");
    // Each stat copies every player, so the limit is held before the rest are made.
    if (stats.push(...statOf(game, design, cells)) * playerCount(setup) <= MAX_VARIANTS) continue;
    const players = `${playerCount(setup)} players${setup.isStaged ? ', counting each "playersAt",' : ""}`;
    const sizes = `${players} of at least ${stats.length} stats`;
    refuse("/weights", `Expected at most ${formatNumber(MAX_VARIANTS)} players' stats to weigh, but got ${sizes}.`);
  }
  if (stats.length === 0) refuse("/weights", `The players of ${quoted(game.name)} have no numeric stat to weigh.`);
  return stats.sort((a, b) => Number(a.isApart) - Number(b.isApart));
}

/** A gauntlet asks only what a step is worth to its players, who are in seat 0. */
function sizesOf(setup: TournamentSetup): { tables: number; sides: number } {
  return { tables: Math.min(playerCount(setup), MAX_TABLES), sides: setup.opponents ? 1 : setup.seats };
}

/** Draws one of the schedule's tables. Players sit twice only where there are fewer of them than seats. */
function drawTable(lots: Stream, setup: TournamentSetup, seatings: Int32Array, at: number): void {
  const players = playerCount(setup);
  for (let seat = 0; seat < setup.seats; seat++) {
    if (seat > 0 && setup.opponents) seatings[at + seat] = players + lots.below(setup.opponents);
    else if (seat >= players) seatings[at + seat] = seatings[at + seat - players];
    else {
      do seatings[at + seat] = lots.below(players);
      while (seatings.indexOf(seatings[at + seat], at) < at + seat);
    }
  }
}

/** Who is weighed, and how. */
interface Weighing {
  readonly setup: TournamentSetup;
  /** A step is taken from the stats that a player has against the opponent in hand. */
  readonly staging: Staging;
  /** The staged setup, with the changed players too. */
  readonly widened: TournamentSetup;
  readonly stats: readonly Stat[];
  /** By the name of a column, which has a row of `RoundSums` for each stat: what it counts the change of. */
  readonly gauges: Readonly<Record<string, Gauge>>;
}

/** The `weights` column has, for each stat, the sum of each round's gain in points and the sum of its square. */
function weightAccumulator(game: Game, { setup, staging, widened, stats, gauges }: Weighing): AccumulatorFactory {
  const { key, seats } = setup;
  const players = playerCount(staging.setup);
  const { tables, sides } = sizesOf(setup);
  const kernel = kernelFor(game, widened);
  const block = Math.ceil(BATTLES_PER_BLOCK / tables);
  const [after, ...plain] = Array.from({ length: 1 + tables }, () => scoresheetFor(game, widened, block));
  const { points } = scoringOf(game);
  const lots = new Stream();
  const gains = new Int32Array(block);
  const gauged = Object.entries(gauges).map(([name, gauge]) => {
    return { name, gauge, totals: new Float64Array(block), counts: new Float64Array(block) };
  });

  /** One table of each round, by the widened setup's entrants. */
  function seatingsAt(table: number, firstRound: number, rounds: number): Int32Array {
    const seatings = new Int32Array(rounds * seats);
    for (let round = 0; round < rounds; round++) {
      // Step 0 of this stream is the schedule's own.
      lots.enter(key, firstRound + round).open(Purpose.seating, 1 + table);
      drawTable(lots, setup, seatings, round * seats);
    }
    return staging.seated(seatings).map((entrant) => (entrant < players ? entrant : entrant + players * stats.length));
  }

  /** Plays these tables with one seat's stat stepped, and adds to each round's gains. */
  function weigh(stat: number, seat: number, firstRound: number, seatings: Int32Array, before: Scoresheet): void {
    const { stat: name, variants } = stats[stat];
    const swapped = seatings.slice();
    for (let at = seat; at < swapped.length; at += seats) swapped[at] += (stat + 1) * players;
    const changeIn = (round: number): string => {
      const { player } = variants[seatings[(round - firstRound) * seats + seat]];
      const value = valueAt(player, [name]);
      return `To weigh ${quoted(name)}, it is ${value === undefined ? "moved a step" : `set to ${value}`} for ${quoted(player.name)}`;
    };
    playChanged("/weights", changeIn, () => playEach(kernel, firstRound, 1, swapped, seats, after));
    for (let round = 0; round < seatings.length / seats; round++) {
      const { sign } = variants[seatings[round * seats + seat]];
      const gain = points[after.verdicts[round] * MAX_SEATS + seat] - points[before.verdicts[round] * MAX_SEATS + seat];
      gains[round] += sign * gain;
      for (const { gauge, totals, counts } of gauged) {
        const change = gauge(after, round, seat) - gauge(before, round, seat);
        if (Number.isNaN(change)) continue;
        totals[round] += sign * change;
        counts[round]++;
      }
    }
  }

  const largestGain = scoringOf(game).point * tables * sides;
  return {
    block,
    maxRounds: Math.floor(Number.MAX_SAFE_INTEGER / (largestGain * largestGain)),
    open() {
      const sums = new Float64Array(2 * stats.length);
      const changes = gauged.map(() => new RoundSums(stats.length));
      return {
        play(firstRound, rounds) {
          const drawn = plain.map((sheet, table) => {
            const seatings = seatingsAt(table, firstRound, rounds);
            playEach(kernel, firstRound, 1, seatings, seats, sheet);
            return seatings;
          });
          for (const each of changes) each.makeRoom(rounds);
          for (let stat = 0; stat < stats.length; stat++) {
            for (const each of [gains, ...gauged.flatMap(({ totals, counts }) => [totals, counts])]) each.fill(0);
            drawn.forEach((seatings, table) => {
              for (let seat = 0; seat < sides; seat++) weigh(stat, seat, firstRound, seatings, plain[table]);
            });
            for (let round = 0; round < rounds; round++) {
              sums[2 * stat] += gains[round];
              sums[2 * stat + 1] += gains[round] * gains[round];
            }
            const stretch = { from: 0, stride: 1, rounds };
            gauged.forEach(({ totals, counts }, at) => void changes[at].add(stat, totals, counts, stretch));
          }
        },
        tally() {
          const columns = gauged.map(({ name }, at) => [name, changes[at].flush()]);
          return { sums: { weights: column(sums), ...Object.fromEntries(columns) }, records: {} };
        },
      };
    },
  };
}

export function weightsAnalysis(game: Game, setup: TournamentSetup, yardstick?: Yardstick): Analysis {
  const staging = stagingOf(setup);
  const stats = statsOf(game, staging.setup);
  const shared = stats.filter(({ isApart }) => !isApart).length;
  const changed = stats.flatMap(({ variants }) => variants.map(({ player }) => player));
  const entrants = staging.setup.entrants.toSpliced(playerCount(staging.setup), 0, ...changed);
  const widened = { ...staging.setup, entrants };
  const margins = marginYardstick(rivalsOf(game, setup.seats, 0) === 0 ? 1 : setup.seats);
  const gauges = { weightMargins: margins.gauge, ...(yardstick?.gauge && { weightValues: yardstick.gauge }) };
  return {
    setUpWork: priceOf(game, widened).setUp,
    work(narrowed) {
      const priced = narrowed(setup);
      const { tables, sides } = sizesOf(priced);
      return tables * (1 + sides * stats.length) * (battleWork(game, priced) + SAMPLING_WORK);
    },
    runner() {
      const run = runInBlocks(weightAccumulator(game, { setup, staging, widened, stats, gauges }));
      return (from, to) => {
        const { weights, ...others } = run(from, to).sums;
        const apart = [...weights.slice(2 * shared), BigInt(to - from)];
        return {
          ...others,
          weights: weights.slice(0, 2 * shared),
          ...(shared < stats.length && { weightsApart: apart }),
        };
      };
    },
    answer({ rounds, sums }, estimator, figures) {
      const { tables, sides } = sizesOf(setup);
      // A round that changes at all has one of its battles change, or all of them. This lies between the two.
      const scale = { unit: scoringOf(game).point * tables * sides, typical: 1 / Math.sqrt(tables * sides), bound: 1 };
      const { weightsApart = [] } = sums;
      const all = [...sums.weights, ...weightsApart.slice(0, -1)];
      const weights = stats.slice(0, all.length / 2).map(({ stat, step, isApart }, index): Weight => {
        const counted = isApart ? weightsApart[weightsApart.length - 1] : BigInt(rounds);
        const sample = { rounds: counted, sum: all[2 * index], squared: all[2 * index + 1] };
        const score = estimator.mean(sample, scale);
        const [margin, value] = [sums.weightMargins, sums.weightValues].map((each) => sampleIn(each, index));
        return {
          stat,
          step,
          score,
          ...(margin && { margin: estimator.ratio(margin, margins.unit) }),
          ...(yardstick &&
            (yardstick.gauge ? value && { value: estimator.ratio(value, yardstick.unit) } : { value: score })),
        };
      });
      weights.sort((a, b) => b.score.estimate - a.score.estimate);
      const { rows, measure } = rankedBy(weights, yardstick?.measure, figures);
      return { ...(measure && { measure }), weights: rows };
    },
  };
}
