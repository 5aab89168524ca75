import { Purpose, type RoundKey, type SeedKey, Stream } from "../../../core/random.ts";
import { Amender, isAmended, unamended } from "./amendment.ts";
import type { GearConfig } from "./types.ts";

/**
 * Gives each round's pool, as rising indexes into `config.items`, in an array that the next round reuses. This is Floyd's
 * sampling: one draw an item, and every set equally likely. It reads the list's length alone, so a change of stats keeps
 * every deal.
 */
export function dealerFor(config: GearConfig, key: SeedKey): (round: number) => Int32Array {
  const { items, poolSize } = unamended(config);
  const undealt = items.length - poolSize;
  const amender = isAmended(config) ? new Amender(config, key) : null;
  const stream = new Stream();
  const pool = new Int32Array(poolSize);
  return (round) => {
    stream.enter(key, round).open(Purpose.deal, 0);
    stream.belowRising(undealt + 1, poolSize, pool);
    for (let place = 1; place < poolSize; place++) {
      // An insertion sort, which also finds a draw that is dealt already. That one becomes the highest item allowed.
      const draw = pool[place];
      let at = place;
      while (at > 0 && pool[at - 1] > draw) at--;
      if (at > 0 && pool[at - 1] === draw) pool[place] = undealt + place;
      else {
        for (let later = place; later > at; later--) pool[later] = pool[later - 1];
        pool[at] = draw;
      }
    }
    return amender ? amender.amend(pool, round).sort() : pool;
  };
}

export function deal(config: GearConfig, { key, round }: RoundKey): number[] {
  return Array.from(dealerFor(config, key)(round));
}
