/** The deal, and how a patch that bans or adds items amends it: as little as leaves every new pool equally likely. */
import { itemsInPlay } from "../../../core/items.ts";
import { Purpose, type RoundKey, type SeedKey, Stream } from "../../../core/random.ts";
import type { GearConfig } from "./types.ts";

function isAmended({ added, banned }: GearConfig): boolean {
  return added !== undefined || banned !== undefined;
}

/** What amending one deal costs, counted in classic gear battles. Replacing a ban is slow when few items are spare. */
export function amendWork(config: GearConfig): number {
  const { items, poolSize, added = 0, banned = [] } = config;
  const inPlay = items.length - banned.length;
  const searching = (poolSize * banned.length * inPlay) / items.length / (inPlay - poolSize + 1);
  return isAmended(config) ? (poolSize / 10) * (3 + searching / 2) + added / 5 : 0;
}

/** The config whose deal an amended one starts from. A pool too large for the old list takes new items at once. */
export function unamended(config: GearConfig): GearConfig {
  const { items, poolSize, added = 0 } = config;
  return added === 0 ? config : { ...config, items: items.slice(0, Math.max(poolSize, items.length - added)) };
}

/** One of `items` that is not in `pool`, all equally likely. There must be one. */
export function undealtItem(items: Int32Array, pool: Int32Array, stream: Stream): number {
  for (;;) {
    const item = items[stream.below(items.length)];
    let index = 0;
    while (index < pool.length && pool[index] !== item) index++;
    if (index === pool.length) return item;
  }
}

/** Gives a function that turns the unamended config's sorted pool for a round into the amended one's, in no order. */
function amenderFor(config: GearConfig, key: SeedKey): (pool: Int32Array, round: number) => Int32Array {
  const firstAdded = unamended(config).items.length;
  const inPlay = Int32Array.from(itemsInPlay(config));
  const isInPlay = new Uint8Array(config.items.length);
  for (const item of inPlay) isInPlay[item] = 1;
  const stream = new Stream();
  return (pool, round) => {
    stream.enter(key, round).open(Purpose.patch, 0);
    // Reservoir sampling: each new item takes a place with the chance that any item of the longer list has.
    for (let item = firstAdded; item < isInPlay.length; item++) {
      const place = stream.below(item + 1);
      if (place < pool.length) pool[place] = item;
    }
    for (let place = 0; place < pool.length; place++) {
      if (isInPlay[pool[place]] === 0) pool[place] = undealtItem(inPlay, pool, stream);
    }
    return pool;
  };
}

/**
 * Gives each round's pool, as rising indexes into `config.items`, in an array that the next round reuses. This is Floyd's
 * sampling: one draw an item, and every set equally likely. It reads the list's length alone, so a change of stats keeps
 * every deal.
 */
export function dealerFor(config: GearConfig, key: SeedKey): (round: number) => Int32Array {
  const { items, poolSize } = unamended(config);
  const undealt = items.length - poolSize;
  const amend = isAmended(config) ? amenderFor(config, key) : null;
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
    return amend ? amend(pool, round).sort() : pool;
  };
}

export function deal(config: GearConfig, { key, round }: RoundKey): number[] {
  return Array.from(dealerFor(config, key)(round));
}
