/** Drafts a deal once as it is, and once more for each item, with a stand-in that was not dealt in its place. */

import type { Effects, TournamentSetup } from "../../../core/game.ts";
import { type EffectLog, itemsInPlay, SEATING_STEP } from "../../../core/items.ts";
import { Purpose, Stream } from "../../../core/random.ts";
import { Drafter } from "../kernel/drafter.ts";
import { SimdKernel } from "../kernel/simd.ts";
import { Tastes } from "../kernel/tastes.ts";
import { amendWork, undealtItem } from "../rules/amendment.ts";
import { dealerFor } from "../rules/deal.ts";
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
  const stream = new Stream();

  function measure(round: number, first: number, second: number, log: EffectLog): void {
    const pool = deal(round);
    const margin = drafter.margin(pool, round, first, second);
    stream.enter(key, round);
    drafter.takers.slice().forEach((taker, place) => {
      const item = pool[place];
      stream.open(Purpose.effects, SEATING_STEP + 1 + item);
      pool[place] = needsBlanks ? config.items.length + tastes.slotOf[item] : undealtItem(inPlay, pool, stream);
      const without = drafter.margin(pool, round, first, second);
      pool[place] = item;
      const side = 1 - 2 * taker;
      log.add(item, side * (Math.sign(margin) - Math.sign(without)), side * (margin - without));
    });
  }

  return (firstRound, rounds, seatings, log) => {
    simd?.measureEffects(firstRound, rounds, seatings, log);
    for (let round = 0; round < rounds; round++) {
      const [first, second] = [seatings[2 * round], seatings[2 * round + 1]];
      if (!simd || !tastes.coverTable(first, second)) measure(firstRound + round, first, second, log);
    }
  };
}

export const effects: Effects<GearTypes> = {
  work: (setup) => (setup.config.poolSize + 1) * redraftWork(setup) + amendWork(setup.config),
  meter,
};
