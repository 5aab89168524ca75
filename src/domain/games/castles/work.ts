/** What castles battles cost, counted in classic gear battles. Each figure assumes that the board fills up. */

import type { Price, TournamentSetup } from "../../core/game.ts";
import { TILE_COUNT } from "./board.ts";
import type { BotName } from "./bots.ts";
import type { CastlesPlayer, CastlesTypes, Placement } from "./schema.ts";

/** One move in the kernel, or for `mcts` one playout. */
const KERNEL_MOVE: Readonly<Record<BotName, number>> = { random: 0.8, greedy: 20, mcts: 20 };

/** One move by the readable rules, with its transcript. `greedy` tries every legal move by them. */
const RULES_MOVE = 700;
const GREEDY_RULES_MOVE = 3000;

function kernelMove({ bot, playouts }: CastlesPlayer): number {
  return bot === null ? 0 : KERNEL_MOVE[bot as BotName] * (bot === "mcts" ? playouts : 1);
}

/** A battle played alone runs on the readable rules. */
function rulesMove(player: CastlesPlayer): number {
  return kernelMove(player) + (player.bot === "greedy" ? GREEDY_RULES_MOVE : RULES_MOVE);
}

/** Bots think only from the last move supplied until a person is to move. */
function aloneWork(players: readonly CastlesPlayer[], moves: readonly Placement[]): number {
  let sum = Math.min(moves.length, TILE_COUNT) * RULES_MOVE;
  for (let turn = moves.length; turn < TILE_COUNT; turn++) {
    const player = players[turn % players.length];
    if (player.bot === null) break;
    sum += rulesMove(player);
  }
  return sum;
}

/** A tournament runs on the kernel, and each seat has an equal part of the moves. */
export function price({ entrants, seats }: TournamentSetup<CastlesTypes>): Price<CastlesTypes> {
  return {
    battle: 0,
    bySeat: entrants.map((entrant) => (TILE_COUNT * kernelMove(entrant)) / seats),
    alone: (moves) => aloneWork(entrants, moves),
  };
}
