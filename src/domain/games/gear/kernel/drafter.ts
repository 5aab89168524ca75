/** One draft at a time, in plain JavaScript: for a host with no WebAssembly, and for the battles of a bot that searches. */
import type { TournamentSetup } from "../../../core/game.ts";
import { Purpose, Stream } from "../../../core/random.ts";
import { BOTS } from "../rules/bots.ts";
import { opening, seatAt, take } from "../rules/draft.ts";
import { gradesOf, hasPreference, PREFERENCES } from "../rules/preferences.ts";
import { hundredths } from "../rules/stats.ts";
import type { GearTypes, Stats } from "../rules/types.ts";
import { Blows } from "./blows.ts";

export interface Taste {
  /** By item: 0 for those that the bot likes least, 1 for the next, and so on. */
  readonly likings: readonly number[];
  readonly mindsRoom: boolean;
  /**
   * Whether ties are counted off by place in the pool, and not in catalogue order. The two differ only for an item's
   * stand-in. The random bot must do so, or a stand-in would go to another seat by how the sheet is sorted. Beside a bot
   * that searches, all do.
   */
  readonly keepsPlaces: boolean;
}

/** A tournament's bots and slots as tables of numbers, which both ways of drafting read. */
export class Tastes {
  /** One for each bot with a preference. */
  readonly bots: readonly Taste[];
  /** By entrant: an index into `bots`, or -1 for a bot that searches. */
  readonly botOf: Int8Array;
  readonly coverAll: boolean;
  /** By item. */
  readonly slotOf: readonly number[];
  /** By slot. */
  readonly capacities: readonly number[];

  constructor({ config: { items, slots }, entrants }: TournamentSetup<GearTypes>) {
    const names = [...new Set(entrants.map(({ bot }) => bot))].filter(hasPreference);
    this.botOf = Int8Array.from(entrants, ({ bot }) => names.indexOf(bot));
    this.coverAll = !this.botOf.includes(-1);
    this.bots = names.map((name) => {
      const preference = PREFERENCES[String(name)];
      const grades = gradesOf(preference, items);
      const worst = Math.max(...grades);
      return {
        likings: grades.map((grade) => worst - grade),
        mindsRoom: preference.mindsRoom,
        keepsPlaces: preference.criteria.length === 0 || !this.coverAll,
      };
    });
    const slotNames = Object.keys(slots);
    this.slotOf = items.map(({ slot }) => slotNames.indexOf(slot));
    this.capacities = slotNames.map((name) => slots[name].capacity);
  }

  coverTable(first: number, second: number): boolean {
    return (this.botOf[first] | this.botOf[second]) >= 0;
  }
}

/** How a draft went. */
export class Draft {
  /** By place in the pool: the seat that took its item. */
  readonly takers: Int8Array;
  /** What the gear adds to the damage that seat 0 deals, and to the damage that it takes, in hundredths. */
  dealt = 0;
  taken = 0;

  constructor(poolSize: number) {
    this.takers = new Int8Array(poolSize);
  }

  wear({ attack, defense }: Stats, seat: number): void {
    this.dealt += hundredths(seat === 0 ? attack : -defense);
    this.taken += hundredths(seat === 0 ? -defense : attack);
  }
}

export class Drafter {
  readonly blows: Blows;
  private readonly stream = new Stream();
  private readonly scratch: Draft;
  /** By `slot * 2 + seat`. */
  private readonly room: Int32Array;
  private readonly tied: Int32Array;

  constructor(
    private readonly setup: TournamentSetup<GearTypes>,
    private readonly tastes: Tastes,
  ) {
    this.blows = new Blows(setup);
    this.scratch = new Draft(setup.config.poolSize);
    this.tied = new Int32Array(setup.config.poolSize);
    this.room = new Int32Array(2 * tastes.capacities.length);
  }

  /** Has two entrants draft this pool with this round's tie-breaks, and writes how it went to `draft`. */
  draft(pool: Int32Array, round: number, first: number, second: number, draft: Draft): Draft {
    const { setup, tastes, room } = this;
    const { items, order, overflow } = setup.config;
    const byRules = tastes.coverTable(first, second) ? null : this.pickerByRules(pool, round, first, second);
    this.stream.enter(setup.key, round);
    draft.dealt = draft.taken = 0;
    for (let at = 0; at < room.length; at++) room[at] = tastes.capacities[at >> 1];
    for (let turn = 0, untaken = (1 << pool.length) - 1; untaken !== 0; turn++) {
      const seat = seatAt(turn, order);
      const bot = tastes.botOf[seat === 0 ? first : second];
      const place = byRules ? byRules(seat, turn) : this.pick(pool, untaken, bot, seat, turn);
      untaken ^= 1 << place;
      draft.takers[place] = seat;
      const fits = room[tastes.slotOf[pool[place]] * 2 + seat]-- > 0;
      if (fits || overflow === "combine") draft.wear(items[pool[place]], seat);
    }
    return draft;
  }

  /** Seat 0's margin after such a draft. */
  margin(pool: Int32Array, round: number, first: number, second: number, draft = this.scratch): number {
    const { dealt, taken } = this.draft(pool, round, first, second, draft);
    return this.blows.margin(first, second, dealt, taken);
  }

  private pick(pool: Int32Array, untaken: number, bot: number, seat: number, turn: number): number {
    const { tastes, room, tied } = this;
    const { likings, mindsRoom, keepsPlaces } = tastes.bots[bot];
    let best = -1;
    let ties = 0;
    for (let rest = untaken; rest !== 0; rest &= rest - 1) {
      const place = 31 - Math.clz32(rest & -rest);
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

  private pickerByRules(
    pool: Int32Array,
    round: number,
    first: number,
    second: number,
  ): (seat: number, turn: number) => number {
    const { key, config, entrants } = this.setup;
    const context = { key, round, config, players: [entrants[first], entrants[second]] };
    let state = opening(context, Array.from(pool));
    return (seat, turn) => {
      const bot = BOTS[context.players[seat].bot as keyof typeof BOTS];
      const item = bot.choose(context, state, seat, this.stream.open(Purpose.bot + seat, turn));
      state = take(context, state, item);
      return pool.indexOf(item);
    };
  }
}
