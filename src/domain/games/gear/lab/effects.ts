/** Drafts a deal once as it is, and once more for each item, with that item replaced. */

import type { Effects } from "../../../core/game.ts";
import { type EffectLog, itemsInPlay, SEATING_STEP } from "../../../core/items.ts";
import { Purpose, Stream } from "../../../core/random.ts";
import { Drafter } from "../kernel/drafter.ts";
import { Amender, amendWork, isAmended, unamended, undealtItem } from "../rules/amendment.ts";
import type { GearConfig, GearTypes } from "../rules/types.ts";
import { redrafterFor, redraftWork } from "./redraft.ts";

/** Where every item is dealt, none is left to stand in, so each slot gets a blank, after the last item. */
function withBlanks(config: GearConfig): GearConfig {
  const blanks = Object.keys(config.slots).map((slot) => ({ name: "Blank", slot, attack: 0, defense: 0 }));
  return { ...config, items: [...config.items, ...blanks] };
}

export const effects: Effects<GearTypes> = {
  work: (setup) => (setup.config.poolSize + 1) * redraftWork(setup) + amendWork(setup.config),

  meter(setup) {
    const { key, config } = setup;
    const inPlay = Int32Array.from(itemsInPlay(config));
    const needsBlanks = inPlay.length === config.poolSize;
    const slots = Object.keys(config.slots);
    const blankFor = config.items.map(({ slot }) => config.items.length + slots.indexOf(slot));
    const drafter = new Drafter(unamended(config), key);
    const amender = isAmended(config) ? new Amender(config, key) : null;
    const drafting = needsBlanks ? { ...setup, config: withBlanks(config) } : setup;
    const redrafter = redrafterFor(drafting, drafter);
    const { pool } = drafter;
    const signs = new Int32Array(pool.length);
    const stream = new Stream();

    function measure(round: number, first: number, second: number, log: EffectLog): void {
      drafter.deal(round);
      amender?.amend(pool, round);
      pool.sort();
      const margin = redrafter.margin(pool, round, first, second);
      for (let place = 0; place < pool.length; place++) signs[place] = 1 - 2 * redrafter.takerOf(pool[place]);
      stream.enter(key, round);
      for (let place = 0; place < pool.length; place++) {
        const item = pool[place];
        stream.open(Purpose.effects, SEATING_STEP + 1 + item);
        pool[place] = needsBlanks ? blankFor[item] : undealtItem(inPlay, pool, stream);
        const without = redrafter.margin(pool, round, first, second);
        pool[place] = item;
        log.add(item, signs[place] * (Math.sign(margin) - Math.sign(without)), signs[place] * (margin - without));
      }
    }

    return (firstRound, rounds, seatings, log) => {
      for (let at = 0; at < rounds; at++) measure(firstRound + at, seatings[2 * at], seatings[2 * at + 1], log);
    };
  },
};
