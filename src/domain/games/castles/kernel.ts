/** Plays tournament battles on a `Position`, for all three bots. */

import type { Kernel, TournamentSetup } from "../../core/game.ts";
import { Purpose, Stream } from "../../core/random.ts";
import type { Scoresheet } from "../../core/scoresheet.ts";
import { TILE_COUNT } from "./board.ts";
import type { BotName } from "./bots.ts";
import { Position } from "./position.ts";
import type { CastlesTypes } from "./schema.ts";
import { Search } from "./search.ts";

const RANDOM = 0;
const GREEDY = 1;
const MCTS = 2;
const BOT_CODES: Readonly<Record<BotName, number>> = { random: RANDOM, greedy: GREEDY, mcts: MCTS };

export class CastlesKernel implements Kernel {
  private readonly stream = new Stream();
  private readonly shortlist = new Int32Array(2 * TILE_COUNT);
  private readonly position: Position;
  private readonly trial: Position;
  private readonly search: Search;
  /** By entrant. */
  private readonly bots: Uint8Array;

  constructor(private readonly setup: TournamentSetup<CastlesTypes>) {
    const { config, entrants, seats } = setup;
    this.position = new Position(config, seats);
    this.trial = new Position(config, seats);
    this.bots = Uint8Array.from(entrants, ({ bot }) => BOT_CODES[bot as BotName]);
    const budgets = entrants.map(({ bot, playouts }) => (bot === "mcts" ? playouts : 0));
    this.search = new Search(config, seats, Math.max(...budgets));
  }

  play(firstRound: number, rounds: number, seatings: Int32Array, sheet: Scoresheet): void {
    const { position, setup } = this;
    let battle = 0;
    for (let round = 0; round < rounds; round++) {
      this.stream.enter(setup.key, firstRound + round);
      for (let table = 0; table < seatings.length; table += setup.seats, battle++) {
        position.clear();
        while (!position.isOver()) position.play(this.choose(seatings[table + position.seat]));
        sheet.verdicts[battle] = position.verdict();
        sheet.lengths[battle] = position.turn;
        sheet.margins[battle] = 100 * position.lead(0);
      }
    }
  }

  private choose(entrant: number): number {
    const { position } = this;
    const stream = this.stream.open(Purpose.bot + position.seat, position.turn);
    const bot = this.bots[entrant];
    if (bot === RANDOM) return position.randomMove(stream);
    if (bot === GREEDY) return this.shortlist[stream.below(this.listGreediestMoves())];
    return this.search.bestMove(position, this.setup.entrants[entrant].playouts, stream);
  }

  /** Fills `shortlist`, and returns its length. */
  private listGreediestMoves(): number {
    const { position, shortlist } = this;
    let best = -TILE_COUNT;
    let length = 0;
    for (let n = 0, count = position.moveCount(); n < count; n++) {
      const move = position.nthMove(n);
      const lead = move & 1 ? this.leadAfterCastle(move) : position.leadAfterKnight(move >> 1);
      if (lead > best) {
        best = lead;
        length = 0;
      }
      if (lead === best) shortlist[length++] = move;
    }
    return length;
  }

  private leadAfterCastle(move: number): number {
    const { position, trial } = this;
    if (!position.hasKnightBeside(move >> 1)) return position.lead(position.seat);
    trial.copy(position);
    trial.play(move);
    return trial.lead(position.seat);
  }
}
