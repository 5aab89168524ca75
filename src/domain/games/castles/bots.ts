import type { Bot } from "../../core/game.ts";
import type { Seat } from "../../core/outcome.ts";
import { marginOf } from "../../core/scoresheet.ts";
import { Position, placementOf } from "./position.ts";
import { legalMoves, owned, place } from "./rules.ts";
import type { CastlesState, CastlesTypes, Match, Placement } from "./schema.ts";
import { Search } from "./search.ts";

function greediestMoves(match: Match, state: CastlesState, seat: Seat): Placement[] {
  const moves = legalMoves(state);
  const leads = moves.map((move) => marginOf(owned(match, place(match, state, move), "castle"), seat));
  const best = Math.max(...leads);
  return moves.filter((_, index) => leads[index] === best);
}

export const BOTS = {
  random: {
    about: "Places any legal piece on any empty tile, each as likely.",
    choose: (_match, state, _seat, stream) => stream.pick(legalMoves(state)),
  },
  greedy: {
    about: "Takes the largest castle lead one move ahead, and breaks ties at random.",
    choose: (context, state, seat, stream) => stream.pick(greediestMoves(context, state, seat)),
  },
  mcts: {
    isSearch: true,
    about: "Monte Carlo tree search, with the player's `playouts` as its budget for each move.",
    choose({ config, players }, state, seat, stream) {
      const { playouts } = players[seat];
      const root = new Position(config, players.length).load(state);
      return placementOf(new Search(config, players.length, playouts).bestMove(root, playouts, stream));
    },
  },
} satisfies Record<string, Bot<CastlesTypes>>;

export type BotName = keyof typeof BOTS;
