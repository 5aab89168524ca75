import type { Game, Match, Outcome, Shape } from "../game.ts";
import { openStream, Purpose } from "../random/stream.ts";

/** What the bots play at this step, or `null` when a person is to move. */
export function botMoves<S extends Shape>(
  game: Game<S>,
  match: Match<S>,
  state: S["state"],
  step: number,
): S["move"][] | null {
  const moves: S["move"][] = [];
  for (const seat of game.toMove(match, state)) {
    const { bot } = match.players[seat];
    if (bot === null) return null;
    moves.push(game.bots[bot].choose(match, state, seat, openStream(match, Purpose.bot + seat, step)));
  }
  return moves;
}

export interface Finish<S extends Shape> {
  readonly state: S["state"];
  readonly outcome: Outcome;
  readonly steps: number;
}

/** Plays a battle between bots by the readable rules, with no transcript. */
export function playOut<S extends Shape>(game: Game<S>, match: Match<S>): Finish<S> {
  for (let state = game.start(match), steps = 0; ; steps++) {
    const outcome = game.outcome(match, state);
    if (outcome) return { state, outcome, steps };
    const moves = botMoves(game, match, state, steps);
    if (!moves) throw new Error("A person cannot be played out.");
    state = game.step(match, state, moves);
  }
}
