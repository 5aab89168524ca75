import type { BattleContext, Game, GameTypes } from "../core/game.ts";
import type { Outcome } from "../core/outcome.ts";
import { openStream, Purpose } from "../core/random.ts";

/** What the bots play at this step, or `null` when a person is to move. */
export function botMoves<S extends GameTypes>(
  game: Game<S>,
  context: BattleContext<S>,
  state: S["state"],
  step: number,
): S["move"][] | null {
  const moves: S["move"][] = [];
  for (const seat of game.toMove(context, state)) {
    const { bot } = context.players[seat];
    if (bot === null) return null;
    moves.push(game.bots[bot].choose(context, state, seat, openStream(context, Purpose.bot + seat, step)));
  }
  return moves;
}

export interface Finish<S extends GameTypes> {
  readonly state: S["state"];
  readonly outcome: Outcome;
  readonly steps: number;
}

/** Plays a battle between bots by the readable rules, with no transcript. */
export function playOut<S extends GameTypes>(game: Game<S>, context: BattleContext<S>): Finish<S> {
  for (let state = game.start(context), steps = 0; ; steps++) {
    const outcome = game.outcome(context, state);
    if (outcome) return { state, outcome, steps };
    const moves = botMoves(game, context, state, steps);
    if (!moves) throw new Error("A person cannot be played out.");
    state = game.step(context, state, moves);
  }
}
