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
      for (let earlier = 0; earlier < place; earlier++)
        if (pool[earlier] === pool[place]) pool[place] = undealt + place;
    }
    pool.sort();
    return amender ? amender.amend(pool, round).sort() : pool;
  };
}

export function deal(config: GearConfig, { key, round }: RoundKey): number[] {
  return Array.from(dealerFor(config, key)(round));
}
