/** One draft at a time, in plain JavaScript: for a host with no WebAssembly, and for the battles of a bot that searches. */
import type { TournamentSetup } from "../../../core/game.ts";
import { Purpose, Stream } from "../../../core/random.ts";
import { marginFor } from "../../../core/scoresheet.ts";
import { BOTS } from "../rules/bots.ts";
import { opening, outcome, seatAt, take } from "../rules/draft.ts";
import { hundredths } from "../rules/stats.ts";
import type { GearTypes } from "../rules/types.ts";
import { Blows } from "./blows.ts";
import type { Tastes } from "./tastes.ts";

export class Drafter {
  /** After a draft, by place in the pool: the seat that took its item. */
  readonly takers: Int8Array;
  private readonly blows: Blows;
  private readonly stream = new Stream();
  /** By `slot * 2 + seat`. */
  private readonly room: Int32Array;
  private readonly tied: Int32Array;

  constructor(
    private readonly setup: TournamentSetup<GearTypes>,
    private readonly tastes: Tastes,
  ) {
    this.takers = new Int8Array(setup.config.poolSize);
    this.tied = new Int32Array(setup.config.poolSize);
    this.room = new Int32Array(2 * tastes.capacities.length);
    this.blows = new Blows(setup);
  }

  /** Seat 0's margin, in hundredths, when two entrants draft this pool with this round's tie-breaks. */
  margin(pool: Int32Array, round: number, first: number, second: number): number {
    const { setup, tastes, takers, room } = this;
    this.stream.enter(setup.key, round);
    if (!tastes.coverTable(first, second)) return this.marginByRules(pool, round, first, second);

    const { items, order, overflow } = setup.config;
    for (let at = 0; at < room.length; at++) room[at] = tastes.capacities[at >> 1];
    for (let place = 0; place < pool.length; place++) takers[place] = -1;
    let [dealt, taken] = [0, 0];
    for (let turn = 0; turn < pool.length; turn++) {
      const seat = seatAt(turn, order);
      const place = this.pick(pool, tastes.botOf[seat === 0 ? first : second], seat, turn);
      takers[place] = seat;
      if (room[tastes.slotOf[pool[place]] * 2 + seat]-- <= 0 && overflow === "discard") continue;
      const { attack, defense } = items[pool[place]];
      dealt += hundredths(seat === 0 ? attack : -defense);
      taken += hundredths(seat === 0 ? -defense : attack);
    }
    return this.blows.margin(first, second, dealt, taken);
  }

  private pick(pool: Int32Array, bot: number, seat: number, turn: number): number {
    const { tastes, takers, room, tied } = this;
    const { likings, mindsRoom, keepsPlaces } = tastes.bots[bot];
    let [best, ties] = [-1, 0];
    for (let place = 0; place < pool.length; place++) {
      if (takers[place] >= 0) continue;
      const item = pool[place];
      const liking = likings[item] + (mindsRoom && room[tastes.slotOf[item] * 2 + seat] > 0 ? likings.length : 0);
      if (liking < best) continue;
      if (liking > best) ties = 0;
      best = liking;
      let at = ties++;
      for (; !keepsPlaces && at > 0 && pool[tied[at - 1]] > item; at--) tied[at] = tied[at - 1];
      tied[at] = place;
    }
    return tied[ties === 1 ? 0 : this.stream.open(Purpose.bot + seat, turn).below(ties)];
  }

  private marginByRules(pool: Int32Array, round: number, first: number, second: number): number {
    const { key, config, entrants } = this.setup;
    const context = { key, round, config, players: [entrants[first], entrants[second]] };
    let state = opening(context, Array.from(pool));
    for (let turn = 0; ; turn++) {
      const result = outcome(state);
      if (result) return marginFor(result);
      const seat = seatAt(turn, config.order);
      const bot = BOTS[context.players[seat].bot as keyof typeof BOTS];
      const item = bot.choose(context, state, seat, this.stream.open(Purpose.bot + seat, turn));
      this.takers[pool.indexOf(item)] = seat;
      state = take(context, state, item);
    }
  }
}
