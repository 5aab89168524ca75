import type { Game, GameTypes, Kernel, TournamentSetup } from "../core/game.ts";
import { marginFor, verdictFor } from "../core/scoresheet.ts";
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
          const { state, outcome, steps } = playOut(game, { key, round, config, players });
          sheet.verdicts[battle] = verdictFor(outcome, game.endings);
          sheet.lengths[battle] = steps;
          sheet.margins[battle] = marginFor(outcome);
          game.census?.count(sheet.census, state, outcome);
        }
      }
    },
  };
}

/** The game's kernel where one fits, and otherwise its rules. */
export function kernelFor<S extends GameTypes>(game: Game<S>, setup: TournamentSetup<S>): Kernel {
  return game.kernel?.(setup) ?? rulesAsKernel(game, setup);
}
