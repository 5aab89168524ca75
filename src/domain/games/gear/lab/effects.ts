/** Drafts a deal once as it is, and once more for each item, with a stand-in that was not dealt in its place. */

import type { Effects, TournamentSetup } from "../../../core/game.ts";
import { itemsInPlay, SEATING_STEP } from "../../../core/items.ts";
import { Purpose, Stream } from "../../../core/random.ts";
import { Blows } from "../kernel/blows.ts";
import { Draft, Drafter, Tastes } from "../kernel/drafter.ts";
import { type Redrafted, SimdKernel } from "../kernel/simd.ts";
import { amendWork, dealerFor, undealtItem } from "../rules/deal.ts";
import type { GearConfig, GearTypes } from "../rules/types.ts";
import { redraftWork } from "../rules/work.ts";

/** Where every item is dealt, none is left to stand in, so each slot gets a blank, after the last item. */
function withBlanks(config: GearConfig): GearConfig {
  const blanks = Object.keys(config.slots).map((slot) => ({ name: "Blank", slot, attack: 0, defense: 0 }));
  return { ...config, items: [...config.items, ...blanks] };
}

function meter(setup: TournamentSetup<GearTypes>): ReturnType<Effects<GearTypes>["meter"]> {
  const { key, config } = setup;
  const inPlay = Int32Array.from(itemsInPlay(config));
  const needsBlanks = inPlay.length === config.poolSize;
  const drafting = needsBlanks ? { ...setup, config: withBlanks(config) } : setup;
  const tastes = new Tastes(drafting);
  const simd = SimdKernel.for(drafting, tastes, config);
  const drafter = new Drafter(drafting, tastes);
  const deal = dealerFor(config, key);
  const blows = new Blows(setup);
  const [plain, redraft] = [new Draft(config.poolSize), new Draft(config.poolSize)];
  const stream = new Stream();

  function measure(round: number, first: number, second: number, visit: Redrafted): void {
    const pool = deal(round);
    const marginAfter = (draft: Draft): number => {
      drafter.draft(pool, round, first, second, draft);
      return blows.margin(first, second, draft.dealt, draft.taken);
    };
    const margin = marginAfter(plain);
    stream.enter(key, round);
    plain.takers.forEach((taker, place) => {
      const item = pool[place];
      stream.open(Purpose.effects, SEATING_STEP + 1 + item);
      pool[place] = needsBlanks ? config.items.length + tastes.slotOf[item] : undealtItem(inPlay, pool, stream);
      const without = marginAfter(redraft);
      pool[place] = item;
      visit(item, taker, margin, without);
    });
  }

  return (firstRound, rounds, seatings, log) => {
    const visit: Redrafted = (item, taker, margin, without) => {
      const side = 1 - 2 * taker;
      const turned = +(margin > 0) - +(margin < 0) - +(without > 0) + +(without < 0);
      log.add(item, side * turned, side * (margin - without));
    };
    simd?.redraft(firstRound, rounds, seatings, visit);
    for (let round = 0; round < rounds; round++) {
      const [first, second] = [seatings[2 * round], seatings[2 * round + 1]];
      if (!simd || !tastes.coverTable(first, second)) measure(firstRound + round, first, second, visit);
    }
  };
}

export const effects: Effects<GearTypes> = {
  work: (setup) => (setup.config.poolSize + 1) * redraftWork(setup) + amendWork(setup.config),
  meter,
};
