import { openStream, Purpose } from "../../src/domain/core/random.ts";

/** What the bots play in any state, also one that no battle leads to. */
export function botMoves(game, context, state, step: number) {
  return game
    .toMove(context, state)
    .map((seat) =>
      game.bots[context.players[seat].bot].choose(context, state, seat, openStream(context, Purpose.bot + seat, step)),
    );
}
