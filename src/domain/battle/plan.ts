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
  const patched = patchedBattle(game, request);
  return {
    work: Math.ceil(game.battleWork(patched ?? request, request.moves)),
    play: () => playBattle(game, request, patched),
  };
}
