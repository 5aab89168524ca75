/**
 * An opponent's `playersAt` gives the players other stats against it. No game need know that: it is handed each player
 * as that opponent meets it.
 */
import { cached } from "../core/cache.ts";
import { type GameTypes, type Kernel, playerAgainst, playerCount, type TournamentSetup } from "../core/game.ts";

export interface Staging {
  /** Its players are the original ones, once for each different `playersAt`. */
  readonly setup: TournamentSetup;
  /** The same tables, by that setup's entrants. */
  seated(seatings: Int32Array): Int32Array;
}

/** The different values of `playersAt`, and by opponent which of them it has. */
export function stagesOf(setup: TournamentSetup): { readonly count: number; readonly byOpponent: readonly number[] } {
  const keys = setup.entrants.slice(playerCount(setup)).map(({ playersAt = {} }) => JSON.stringify(playersAt));
  const distinct = [...new Set(keys)];
  return { count: distinct.length, byOpponent: keys.map((key) => distinct.indexOf(key)) };
}

function stage(setup: TournamentSetup): Staging {
  const players = setup.entrants.slice(0, playerCount(setup));
  const opponents = setup.entrants.slice(players.length);
  if (setup.isStaged || !opponents.some(({ playersAt }) => playersAt)) return { setup, seated: (seatings) => seatings };
  const { count, byOpponent } = stagesOf(setup);
  const staged = Array.from({ length: count }, (_, at) =>
    players.map((player) => playerAgainst(player, opponents[byOpponent.indexOf(at)])),
  ).flat();
  return {
    setup: { ...setup, entrants: [...staged, ...opponents], isStaged: true },
    seated: (seatings) =>
      seatings.map((entrant, at) =>
        at % 2 === 0
          ? entrant + players.length * byOpponent[seatings[at + 1] - players.length]
          : entrant + staged.length - players.length,
      ),
  };
}

/** Games remember what they built for a setup, so its price and its kernel are asked of the same one. */
export const stagingOf = cached(stage);

/** A kernel that takes the seatings of `setup`, from one that `make` gives for the staged setup. */
export function stagedKernel<S extends GameTypes>(
  setup: TournamentSetup<S>,
  make: (setup: TournamentSetup<S>) => Kernel,
): Kernel {
  const { setup: staged, seated } = stagingOf(setup);
  const kernel = make(staged as TournamentSetup<S>);
  if (staged === setup) return kernel;
  const playEach = kernel.playEach?.bind(kernel);
  return {
    play: (firstRound, rounds, seatings, sheet) => kernel.play(firstRound, rounds, seated(seatings), sheet),
    playEach:
      playEach &&
      ((firstRound, stride, battles, seatings, sheet) =>
        playEach(firstRound, stride, battles, seated(seatings), sheet)),
  };
}
