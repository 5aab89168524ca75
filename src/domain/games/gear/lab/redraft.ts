/** Drafts a pool that the caller has put together, which is how one item's part in a deal is measured. */
import type { TournamentSetup } from "../../../core/game.ts";
import { openStream, Purpose } from "../../../core/random.ts";
import { marginFor } from "../../../core/scoresheet.ts";
import { Blows } from "../kernel/blows.ts";
import type { Drafter } from "../kernel/drafter.ts";
import { rankingFor } from "../kernel/index.ts";
import { ATTACK, DEFENSE, Part, Ranking } from "../kernel/ranking.ts";
import { BOTS } from "../rules/bots.ts";
import { opening, outcome, seatAt, take } from "../rules/draft.ts";
import { hasPreference, PREFERENCES } from "../rules/preferences.ts";
import type { GearConfig, GearState, GearTypes } from "../rules/types.ts";
import { roundWork } from "../rules/work.ts";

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
    super(PREFERENCES.random, config);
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

function byKernel(setup: TournamentSetup<GearTypes>, drafter: Drafter): Redrafter {
  const bots = setup.entrants.map(({ bot }) => String(bot));
  const rankingOf = (bot: string): Ranking =>
    bot === "random" ? new PositionalRanking(setup.config) : rankingFor(bot, setup.config);
  const byBot = new Map([...new Set(bots)].map((bot) => [bot, rankingOf(bot)]));
  const rankings = bots.map((bot) => byBot.get(bot) as Ranking);
  const blows = new Blows(setup);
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

function byRules({ key, config, entrants }: TournamentSetup<GearTypes>): Redrafter {
  let state: GearState;
  return {
    margin(pool, round, first, second) {
      const context = { key, round, config, players: [entrants[first], entrants[second]] };
      state = opening(context, [...pool]);
      for (let turn = 0; ; turn++) {
        const result = outcome(state);
        if (result) return marginFor(result);
        const seat = seatAt(turn, config.order);
        const bot = BOTS[context.players[seat].bot as keyof typeof BOTS];
        state = take(context, state, bot.choose(context, state, seat, openStream(context, Purpose.bot + seat, turn)));
      }
    },
    takerOf: (item) => state.picks.find((pick) => pick.item === item)?.seat ?? 0,
  };
}

/** `drafter` must have dealt the round, since ties are broken on its streams. */
export function redrafterFor(setup: TournamentSetup<GearTypes>, drafter: Drafter): Redrafter {
  const isQuick = setup.entrants.every(({ bot }) => hasPreference(bot));
  return isQuick ? byKernel(setup, drafter) : byRules(setup);
}

export function redraftWork({ config, entrants }: TournamentSetup<GearTypes>): number {
  const costliest = Math.max(...entrants.map((entrant) => roundWork(config, [entrant], 1)));
  return costliest * (entrants.some(({ bot }) => bot === "random") ? RANDOM_REDRAFT_COST : REDRAFT_COST);
}
