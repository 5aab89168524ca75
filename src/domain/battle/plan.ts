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
  const { config, players } = setup;
  const work =
    game.battleWork?.(setup, request.moves) ??
    players.reduce((sum, player) => sum + game.work(config, player, players.length), 0);
  return {
    work: Math.ceil(work),
    play: () => playBattle(game, request),
  };
}
