/** How a patch that bans or adds items changes a deal: as little as leaves every new pool equally likely. */

import { itemsInPlay } from "../../../core/items.ts";
import { Purpose, type SeedKey, Stream } from "../../../core/random.ts";
import type { GearConfig } from "./types.ts";

export function isAmended({ added, banned }: GearConfig): boolean {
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

export class Amender {
  private readonly stream = new Stream();
  private readonly firstAdded: number;
  private readonly inPlay: Int32Array;
  private readonly isInPlay: Uint8Array;

  constructor(
    config: GearConfig,
    private readonly key: SeedKey,
  ) {
    this.firstAdded = unamended(config).items.length;
    this.inPlay = Int32Array.from(itemsInPlay(config));
    this.isInPlay = new Uint8Array(config.items.length);
    for (const item of this.inPlay) this.isInPlay[item] = 1;
  }

  /** Turns the unamended config's sorted pool for this round into the amended one's, in no order. */
  amend(pool: Int32Array, round: number): Int32Array {
    const { inPlay, isInPlay } = this;
    const stream = this.stream.enter(this.key, round).open(Purpose.patch, 0);
    // Reservoir sampling: each new item takes a place with the chance that any item of the longer list has.
    for (let item = this.firstAdded; item < isInPlay.length; item++) {
      const place = stream.below(item + 1);
      if (place < pool.length) pool[place] = item;
    }
    for (let place = 0; place < pool.length; place++) {
      if (isInPlay[pool[place]] === 0) pool[place] = undealtItem(inPlay, pool, stream);
    }
    return pool;
  }
}
