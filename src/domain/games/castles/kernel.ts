/** Plays tournament battles on a `Position`, for all three bots. */

import type { Kernel, TournamentSetup } from "../../core/game.ts";
import { Purpose, Stream } from "../../core/random.ts";
import { TILE_COUNT } from "./board.ts";
import type { BotName } from "./bots.ts";
import { Position } from "./position.ts";
import type { CastlesTypes } from "./schema.ts";
import { Search } from "./search.ts";

const RANDOM = 0;
const GREEDY = 1;
const MCTS = 2;
const BOT_CODES: Readonly<Record<BotName, number>> = { random: RANDOM, greedy: GREEDY, mcts: MCTS };

export function kernel({ key, config, entrants, seats }: TournamentSetup<CastlesTypes>): Kernel {
  const stream = new Stream();
  const shortlist = new Int32Array(2 * TILE_COUNT);
  const position = new Position(config, seats);
  const trial = new Position(config, seats);
  const bots = Uint8Array.from(entrants, ({ bot }) => BOT_CODES[bot as BotName]);
  const budgets = entrants.map(({ bot, playouts }) => (bot === "mcts" ? playouts : 0));
  const search = new Search(config, seats, Math.max(...budgets));

  function leadAfterCastle(move: number): number {
    if (!position.hasKnightBeside(move >> 1)) return position.lead(position.seat);
    trial.copy(position);
    trial.play(move);
    return trial.lead(position.seat);
  }

  /** Fills `shortlist`, and returns its length. */
  function listGreediestMoves(): number {
    let best = -TILE_COUNT;
    let length = 0;
    for (let n = 0, count = position.moveCount(); n < count; n++) {
      const move = position.nthMove(n);
      const lead = move & 1 ? leadAfterCastle(move) : position.leadAfterKnight(move >> 1);
      if (lead > best) {
        best = lead;
        length = 0;
      }
      if (lead === best) shortlist[length++] = move;
    }
    return length;
  }

  function choose(entrant: number): number {
    stream.open(Purpose.bot + position.seat, position.turn);
    if (bots[entrant] === RANDOM) return position.randomMove(stream);
    if (bots[entrant] === GREEDY) return shortlist[stream.below(listGreediestMoves())];
    return search.bestMove(position, budgets[entrant], stream);
  }

  return {
    play(firstRound, rounds, seatings, sheet) {
      for (let round = 0, battle = 0; round < rounds; round++) {
        stream.enter(key, firstRound + round);
        for (let table = 0; table < seatings.length; table += seats, battle++) {
          position.clear();
          while (!position.isOver()) position.play(choose(seatings[table + position.seat]));
          sheet.verdicts[battle] = position.verdict();
          sheet.lengths[battle] = position.turn;
          sheet.margins[battle] = 100 * position.lead(0);
        }
      }
    },
  };
}
