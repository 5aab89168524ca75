import { GameError } from "../core/errors.ts";
import type { Game, GameTypes, Kernel, TournamentSetup } from "../core/game.ts";
import { countersPerItem, countItems } from "../core/items.ts";
import { ITEMS, rowsOf } from "../core/lists.ts";
import { metricColumns, metricsFault, writeMetrics } from "../core/metrics.ts";
import { TIMEOUT } from "../core/outcome.ts";
import { marginOf, Scoresheet, verdictFor } from "../core/scoresheet.ts";
import { rivalsOf } from "../core/sides.ts";
import { playOut } from "./battle.ts";
import { metricsOf } from "./means.ts";
import { stagedKernel } from "./staging.ts";

/** The readable rules, doing a kernel's job. Every kernel is tested against this. */
export function rulesAsKernel<S extends GameTypes>(game: Game<S>, setup: TournamentSetup<S>): Kernel {
  const { key, config, entrants, seats } = setup;
  const metrics = metricsOf(game, setup);
  const hasOpponent = Boolean(setup.opponents);
  const rivals = rivalsOf(game, seats, 0);
  return {
    play(firstRound, rounds, seatings, sheet) {
      let battle = 0;
      for (let round = firstRound; round < firstRound + rounds; round++) {
        for (let at = 0; at < seatings.length; at += seats, battle++) {
          const players = Array.from(seatings.subarray(at, at + seats), (entrant) => entrants[entrant]);
          const { outcome, length, used } = playOut(game, { key, round, config, players, hasOpponent });
          sheet.verdicts[battle] = verdictFor(outcome, game.endings);
          sheet.lengths[battle] = length;
          sheet.margins[battle] = marginOf(outcome.scores, 0, rivals);
          const isLeftOut = !outcome.metrics && (outcome.reason === TIMEOUT || metrics.length === 0);
          const fault = isLeftOut ? null : metricsFault(metrics, outcome.metrics ?? {}, seats);
          if (fault) throw new GameError(game.name, "outcome", round, fault);
          writeMetrics(sheet.metrics, battle, metrics, outcome.metrics);
          countItems(sheet.itemCounts, used, outcome);
        }
      }
    },
  };
}

/** Room for this many of a tournament's battles. */
export function scoresheetFor(game: Game, setup: TournamentSetup, battles: number): Scoresheet {
  const itemCounters = rowsOf(setup, ITEMS).length * countersPerItem(setup.seats);
  return new Scoresheet(battles, itemCounters, metricColumns(metricsOf(game, setup), setup.seats), setup.seats);
}

/** The game's kernel where one fits, and otherwise its rules. */
export function kernelFor<S extends GameTypes>(game: Game<S>, setup: TournamentSetup<S>): Kernel {
  return stagedKernel(setup, (staged) => game.kernel?.(staged) ?? rulesAsKernel(game, staged));
}

/** A kernel's `playEach`, with a battle for each table of `seatings`. A kernel that has none plays them one by one. */
export function playEach(
  kernel: Kernel,
  firstRound: number,
  stride: number,
  seatings: Int32Array,
  seats: number,
  sheet: Scoresheet,
): void {
  const battles = seatings.length / seats;
  if (kernel.playEach) {
    kernel.playEach(firstRound, stride, battles, seatings, sheet);
    return;
  }
  // Each battle is written to the sheet's first place, so the first battle waits elsewhere.
  const [first, seating] = [new Scoresheet(1, 0, sheet.metrics.length, seats), new Int32Array(seats)];
  for (let battle = 0; battle < battles; battle++) {
    for (let seat = 0; seat < seats; seat++) seating[seat] = seatings[battle * seats + seat];
    kernel.play(firstRound + battle * stride, 1, seating, sheet);
    (battle === 0 ? first : sheet).copy(battle, sheet, 0);
  }
  sheet.copy(0, first, 0);
}
