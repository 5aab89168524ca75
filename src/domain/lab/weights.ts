/** What one step of each stat is worth: the same battle is played with and without it (common random numbers). */

import { type AccumulatorFactory, BATTLES_PER_BLOCK, runInBlocks } from "../core/accumulator.ts";
import { refuse } from "../core/errors.ts";
import { type Field, optionOf, stepFor } from "../core/fields.ts";
import { type Game, type Kernel, type Player, playerCount, type TournamentSetup } from "../core/game.ts";
import { itemsOf } from "../core/items.ts";
import { Purpose, Stream } from "../core/random.ts";
import type { Scoresheet } from "../core/scoresheet.ts";
import { rounded } from "../core/statistics/rounding.ts";
import { column, MAX_SEATS, POINT, scoringOf, tableCount } from "../core/tally.ts";
import { formatNumber, quoted } from "../core/text.ts";
import { roundWork } from "../engine/round-robin.ts";
import { kernelFor, scoresheetFor } from "../engine/rules-kernel.ts";
import { type Analysis, playChanged } from "./analysis.ts";

/** A round draws a table for each player, up to this many, so that its cost does not grow with the square of them. */
const MAX_TABLES = 8;
/** Players times stats. The kernel is given a changed player for each. */
const MAX_VARIANTS = 2048;
/** The drawing and the counting of one battle. */
const SAMPLING_WORK = 1;
/** It says how hard a search bot thinks, and is no stat of the game. */
const BOT_EFFORT = "playouts";

interface Stat {
  readonly stat: string;
  readonly step: number;
  /** By player: the same player a step higher, or a step lower (`sign` −1) where the field's range ends. */
  readonly variants: readonly { readonly player: Player; readonly sign: number }[];
}

function numberIn(holder: object, stat: string): number | undefined {
  const value = (holder as Record<string, unknown>)[stat];
  return typeof value === "number" ? value : undefined;
}

/** Nothing, where a player has no number for it or no room to move it. */
function statOf(game: Game, setup: TournamentSetup, stat: string, field: Field): Stat[] {
  const { config } = setup;
  const { inherits, min = -Infinity, max = Infinity } = field;
  const players = setup.entrants.slice(0, playerCount(setup));
  const inherited = inherits && optionOf(config, inherits, game.fields.options[inherits]);
  const values = players.map((player) => numberIn(player, stat) ?? inherited).filter((own) => typeof own === "number");
  if (values.length < players.length) return [];

  const given = itemsOf(game, config).flatMap((item) => numberIn(item, stat) ?? []);
  const suited = game.items?.statStep?.(config) ?? stepFor([...values, ...given]);
  const step = field.step ?? (field.integer ? Math.ceil(suited) : suited);
  if (values.some((value) => value + step > max && value - step < min)) return [];
  const variants = values.map((value, index) => {
    const sign = rounded(value + step) > max ? -1 : 1;
    return { player: { ...players[index], [stat]: rounded(value + sign * step) }, sign };
  });
  return [{ stat, step, variants }];
}

function statsOf(game: Game, setup: TournamentSetup): Stat[] {
  const stats = Object.entries(game.fields.player)
    .filter(([stat, { type, choices }]) => type === "number" && !choices && stat !== BOT_EFFORT)
    .flatMap(([stat, field]) => statOf(game, setup, stat, field));
  if (stats.length === 0) refuse("/weights", `The players of ${quoted(game.name)} have no numeric stat to weigh.`);
  if (stats.length * playerCount(setup) > MAX_VARIANTS) {
    const sizes = `${playerCount(setup)} players of ${stats.length} stats`;
    refuse("/weights", `Expected at most ${formatNumber(MAX_VARIANTS)} players' stats to weigh, but got ${sizes}.`);
  }
  return stats;
}

/** A gauntlet asks only what a step is worth to its players, who are in seat 0. */
function sizesOf(setup: TournamentSetup): { tables: number; sides: number } {
  return { tables: Math.min(playerCount(setup), MAX_TABLES), sides: setup.opponents ? 1 : setup.seats };
}

/** Draws one of the schedule's tables. Players sit twice only where there are fewer of them than seats. */
function drawTable(
  lots: Stream,
  setup: TournamentSetup,
  firstOpponent: number,
  seatings: Int32Array,
  at: number,
): void {
  const players = playerCount(setup);
  for (let seat = 0; seat < setup.seats; seat++) {
    if (seat > 0 && setup.opponents) seatings[at + seat] = firstOpponent + lots.below(setup.opponents);
    else if (seat >= players) seatings[at + seat] = seatings[at + seat - players];
    else {
      do seatings[at + seat] = lots.below(players);
      while (seatings.indexOf(seatings[at + seat], at) < at + seat);
    }
  }
}

/** The verdicts of consecutive rounds, each at a table of its own. */
function playTables(
  kernel: Kernel,
  firstRound: number,
  seatings: Int32Array,
  seats: number,
  sheet: Scoresheet,
): Uint8Array {
  const verdicts = new Uint8Array(seatings.length / seats);
  if (kernel.playEach) {
    kernel.playEach(firstRound, 1, verdicts.length, seatings, sheet);
    return sheet.verdicts.slice(0, verdicts.length);
  }
  return verdicts.map((_, round) => {
    kernel.play(firstRound + round, 1, seatings.slice(round * seats, (round + 1) * seats), sheet);
    return sheet.verdicts[0];
  });
}

/** The `weights` column has, for each stat, the sum of each round's gain in points and the sum of its square. */
function weightAccumulator(game: Game, setup: TournamentSetup, stats: readonly Stat[]): AccumulatorFactory {
  const { key, seats } = setup;
  const players = playerCount(setup);
  const { tables, sides } = sizesOf(setup);
  const changed = stats.flatMap(({ variants }) => variants.map(({ player }) => player));
  const widened = { ...setup, entrants: setup.entrants.toSpliced(players, 0, ...changed) };
  const kernel = kernelFor(game, widened);
  const sheet = scoresheetFor(game, widened, BATTLES_PER_BLOCK);
  const { points } = scoringOf(game);
  const lots = new Stream();

  /** Adds one table of each round to `gains`, which is by stat and then by round. */
  function measure(table: number, firstRound: number, rounds: number, gains: Int32Array): void {
    const seatings = new Int32Array(rounds * seats);
    for (let round = 0; round < rounds; round++) {
      // Step 0 of this stream is the schedule's own.
      lots.enter(key, firstRound + round).open(Purpose.seating, 1 + table);
      drawTable(lots, setup, players + changed.length, seatings, round * seats);
    }
    const before = playTables(kernel, firstRound, seatings, seats, sheet);
    stats.forEach(({ stat: name, variants }, stat) => {
      for (let seat = 0; seat < sides; seat++) {
        const swapped = seatings.slice();
        for (let at = seat; at < swapped.length; at += seats) swapped[at] += (stat + 1) * players;
        const changeIn = (round: number): string => {
          const { player } = variants[seatings[(round - firstRound) * seats + seat]];
          return `To weigh ${quoted(name)}, it is set to ${numberIn(player, name)} for ${quoted(player.name)}`;
        };
        const after = playChanged("/weights", changeIn, () => playTables(kernel, firstRound, swapped, seats, sheet));
        for (let round = 0; round < rounds; round++) {
          const gain = points[after[round] * MAX_SEATS + seat] - points[before[round] * MAX_SEATS + seat];
          gains[stat * rounds + round] += variants[seatings[round * seats + seat]].sign * gain;
        }
      }
    });
  }

  const largestGain = POINT * tables * sides;
  return {
    block: BATTLES_PER_BLOCK,
    maxRounds: Math.floor(Number.MAX_SAFE_INTEGER / (largestGain * largestGain)),
    open() {
      const sums = new Float64Array(2 * stats.length);
      return {
        play(firstRound, rounds) {
          const gains = new Int32Array(stats.length * rounds);
          for (let table = 0; table < tables; table++) measure(table, firstRound, rounds, gains);
          for (let stat = 0, at = 0; stat < stats.length; stat++) {
            for (let round = 0; round < rounds; round++, at++) {
              sums[2 * stat] += gains[at];
              sums[2 * stat + 1] += gains[at] * gains[at];
            }
          }
        },
        tally: () => ({ sums: { weights: column(sums) }, records: {} }),
      };
    },
  };
}

export function weightsAnalysis(game: Game, setup: TournamentSetup): Analysis {
  const stats = statsOf(game, setup);
  return {
    work(narrowed) {
      const priced = narrowed(setup);
      const { tables, sides } = sizesOf(priced);
      const battleWork = roundWork(game, priced) / tableCount(priced.entrants.length, priced.seats, priced.opponents);
      return tables * (1 + sides * stats.length) * (battleWork + SAMPLING_WORK);
    },
    runner() {
      const run = runInBlocks(weightAccumulator(game, setup, stats));
      return (from, to) => run(from, to).sums;
    },
    answer({ rounds, sums }, estimator) {
      const { tables, sides } = sizesOf(setup);
      // A round that changes at all has one of its battles change, or all of them. This lies between the two.
      const scale = { unit: POINT * tables * sides, typical: 1 / Math.sqrt(tables * sides), bound: 1 };
      const weights = stats.map(({ stat, step }, index) => {
        const sample = { rounds: BigInt(rounds), sum: sums.weights[2 * index], squared: sums.weights[2 * index + 1] };
        return { stat, step, score: estimator.mean(sample, scale) };
      });
      return { weights: weights.sort((a, b) => b.score.estimate - a.score.estimate) };
    },
  };
}
