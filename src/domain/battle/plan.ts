import { gameOf } from "../games/index.ts";
import { type PlayedBattle, patchedBattle, playBattle } from "./play.ts";
import { readBattleRequest } from "./request.ts";

/** A checked battle request, so that a caller can weigh it before playing it. */
export interface BattlePlan {
  readonly work: number;
  play(): PlayedBattle;
}

export function planBattle(document: unknown): BattlePlan {
  const game = gameOf(document);
  const request = readBattleRequest(game, document);
  const setup = patchedBattle(game, request) ?? request;
  return {
    work: Math.ceil(game.battleWork(setup, request.moves)),
    play: () => playBattle(game, request),
  };
}
