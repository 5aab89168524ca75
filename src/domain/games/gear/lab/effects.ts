/** Drafts a deal once as it is, and once more for each item, with that item replaced. */
import { PAIRING_STEP } from "../../../balance/effects.ts";
import type { Effects } from "../../../balance/lab.ts";
import type { Field } from "../../../game.ts";
import { openStream, Purpose, Stream } from "../../../random/stream.ts";
import { marginFor } from "../../../tournament/scoresheet.ts";
import { Amender, amendWork, isAmended, itemsInPlay, unamended, undealtItem } from "../amendment.ts";
import { BOTS } from "../bots.ts";
import { Blows } from "../kernel/blows.ts";
import { Drafter } from "../kernel/drafter.ts";
import { rankingFor } from "../kernel/index.ts";
import { ATTACK, DEFENSE, Part, Ranking } from "../kernel/ranking.ts";
import { opening, outcome, seatAt, take } from "../rules.ts";
import { TASTES } from "../tastes.ts";
import type { GearConfig, GearShape, GearState } from "../types.ts";
import { roundWork } from "../work.ts";

/** A redraft lays its pool out afresh and is weighed in full, which a plain battle is spared. */
const REDRAFT_COST = 2;
const RANDOM_REDRAFT_COST = 4;

interface Redrafter {
  /** Seat 0's margin, in hundredths, from this pool and with this round's tie-breaks. */
  margin(pool: Int32Array, round: number, first: number, second: number): number;
  /** The seat that took an item in the last draft. */
  takerOf(item: number): number;
}

/**
 * The random bot picks by position in the pool. In catalogue order a replacement would sit somewhere else and go to
 * another seat, which makes effects depend on how a sheet is sorted. This keeps each pool in the order given.
 */
class PositionalRanking extends Ranking {
  private readonly entries: Int32Array;

  constructor(config: GearConfig) {
    super(TASTES.random, config);
    this.entries = this.table.slice(Part.entryOfRank, Part.entryOfRank + config.items.length);
  }

  override layOut(items: Int32Array): void {
    for (let rank = 0; rank < items.length; rank++) {
      this.table[Part.rankOfItem | items[rank]] = rank;
      this.table[Part.entryOfRank | rank] = this.entries[items[rank]];
    }
    super.layOut(items);
  }
}

function byKernel(field: Field<GearShape>, drafter: Drafter): Redrafter {
  const bots = field.entrants.map(({ bot }) => String(bot));
  const rankingOf = (bot: string): Ranking =>
    bot === "random" ? new PositionalRanking(field.config) : rankingFor(bot, field.config);
  const byBot = new Map([...new Set(bots)].map((bot) => [bot, rankingOf(bot)]));
  const rankings = bots.map((bot) => byBot.get(bot) as Ranking);
  const blows = new Blows(field);
  let [own] = rankings;
  return {
    margin(pool, _round, first, second) {
      const rival = rankings[second];
      own = rankings[first];
      own.layOut(pool);
      if (rival !== own) rival.layOut(pool);
      drafter.draft(own, rival);
      const dealt = own.sum(drafter.wears0, ATTACK) - rival.sum(drafter.wears1, DEFENSE);
      return blows.margin(first, second, dealt, rival.sum(drafter.wears1, ATTACK) - own.sum(drafter.wears0, DEFENSE));
    },
    takerOf: (item) => ((drafter.took0 & own.placeOf(item)) === 0 ? 1 : 0),
  };
}

function byRules({ key, config, entrants }: Field<GearShape>): Redrafter {
  let state: GearState;
  return {
    margin(pool, round, first, second) {
      const match = { key, round, config, players: [entrants[first], entrants[second]] };
      state = opening(match, [...pool]);
      for (let turn = 0; ; turn++) {
        const result = outcome(state);
        if (result) return marginFor(result);
        const seat = seatAt(turn, config.order);
        const bot = BOTS[match.players[seat].bot as keyof typeof BOTS];
        state = take(match, state, bot.choose(match, state, seat, openStream(match, Purpose.bot + seat, turn)));
      }
    },
    takerOf: (item) => state.picks.find((pick) => pick.item === item)?.seat ?? 0,
  };
}

/** Where every item is dealt, none is left to stand in, so each slot gets a blank, after the last item. */
function withBlanks(config: GearConfig): GearConfig {
  const blanks = Object.keys(config.slots).map((slot) => ({ name: "Blank", slot, attack: 0, defense: 0 }));
  return { ...config, items: [...config.items, ...blanks] };
}

export const effects: Effects<GearShape> = {
  work({ config, entrants }) {
    const costliest = Math.max(...entrants.map((entrant) => roundWork(config, [entrant], 1)));
    const redraft = entrants.some(({ bot }) => bot === "random") ? RANDOM_REDRAFT_COST : REDRAFT_COST;
    return (config.poolSize + 1) * costliest * redraft + amendWork(config);
  },

  meter(field) {
    const { key, config, entrants } = field;
    const inPlay = Int32Array.from(itemsInPlay(config));
    const needsBlanks = inPlay.length === config.poolSize;
    const slots = Object.keys(config.slots);
    const blankFor = config.items.map(({ slot }) => config.items.length + slots.indexOf(slot));
    const drafter = new Drafter(unamended(config), key);
    const amender = isAmended(config) ? new Amender(config, key) : null;
    const drafting = needsBlanks ? { ...field, config: withBlanks(config) } : field;
    const isQuick = entrants.every(({ bot }) => Object.hasOwn(TASTES, String(bot)));
    const redrafter = isQuick ? byKernel(drafting, drafter) : byRules(drafting);
    const { pool } = drafter;
    const signs = new Int32Array(pool.length);
    const stream = new Stream();

    return (round, first, second, log) => {
      drafter.deal(round);
      amender?.amend(pool, round);
      pool.sort();
      const margin = redrafter.margin(pool, round, first, second);
      for (let place = 0; place < pool.length; place++) signs[place] = 1 - 2 * redrafter.takerOf(pool[place]);
      stream.enter(key, round);
      for (let place = 0; place < pool.length; place++) {
        const item = pool[place];
        stream.open(Purpose.effects, PAIRING_STEP + 1 + item);
        pool[place] = needsBlanks ? blankFor[item] : undealtItem(inPlay, pool, stream);
        const without = redrafter.margin(pool, round, first, second);
        pool[place] = item;
        log.add(item, signs[place] * (Math.sign(margin) - Math.sign(without)), signs[place] * (margin - without));
      }
    };
  },
};
