import type { Game, GameTypes, Kernel, TournamentSetup } from "../core/game.ts";
import { countersPerItem, countItems, itemsOf } from "../core/items.ts";
import { marginFor, Scoresheet, verdictFor } from "../core/scoresheet.ts";
import { playOut } from "./battle.ts";

/** The readable rules, doing a kernel's job. Every kernel is tested against this. */
export function rulesAsKernel<S extends GameTypes>(
  game: Game<S>,
  { key, config, entrants, seats }: TournamentSetup<S>,
): Kernel {
  return {
    play(firstRound, rounds, seatings, sheet) {
      let battle = 0;
      for (let round = firstRound; round < firstRound + rounds; round++) {
        for (let at = 0; at < seatings.length; at += seats, battle++) {
          const players = Array.from(seatings.subarray(at, at + seats), (entrant) => entrants[entrant]);
          const { outcome, steps, used } = playOut(game, { key, round, config, players });
          sheet.verdicts[battle] = verdictFor(outcome, game.endings);
          sheet.lengths[battle] = steps;
          sheet.margins[battle] = marginFor(outcome);
          countItems(sheet.itemCounts, used, outcome);
        }
      }
    },
  };
}

/** Room for this many of a tournament's battles. */
export function scoresheetFor(game: Game, { config, seats }: TournamentSetup, battles: number): Scoresheet {
  return new Scoresheet(battles, itemsOf(game, config).length * countersPerItem(seats));
}

/** The game's kernel where one fits, and otherwise its rules. */
export function kernelFor<S extends GameTypes>(game: Game<S>, setup: TournamentSetup<S>): Kernel {
  return game.kernel?.(setup) ?? rulesAsKernel(game, setup);
}
