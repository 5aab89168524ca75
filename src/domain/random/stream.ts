/**
 * Seeded randomness. Every number here is frozen: stored replays depend on it.
 *
 * A stream is 64 bits hashed from (seed, round, purpose, step), and its n-th word is a hash of those bits and n.
 * So any round starts in constant time, and no stream depends on how much another was used.
 */

/** A seed, hashed to 64 bits. */
export type SeedKey = readonly [number, number];

/** Where one battle's randomness comes from. */
export interface Chance {
  readonly key: SeedKey;
  readonly round: number;
}

/** What a stream is for. A released number is never reused. */
export const Purpose = {
  deal: 0,
  /** The game's own chance after the start, keyed by step. */
  play: 1,
  seating: 2,
  patch: 3,
  effects: 4,
  bracket: 5,
  tuning: 6,
  /** Seat 0's bot. Each later seat adds one. */
  bot: 16,
} as const;

const GOLDEN_RATIO = 0x9e3779b9 | 0;
const TWO_TO_32 = 4294967296;
/** A purpose takes the low five bits of a word, and the step the other 27. */
const PURPOSE_BITS = 5;

/** With no salt, a permutation of 32 bits in which each input bit flips each output bit half the time. */
function mix(input: number, salt: number): number {
  const first = Math.imul(input ^ (input >>> 16), 0x21f0aaad) ^ salt;
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return second ^ (second >>> 15);
}

export function seedKey(seed: string): SeedKey {
  let left = 0x243f6a88;
  let right = 0x13198a2e ^ seed.length;
  // Two steps past the end, where charCodeAt gives NaN, spread the last character over both words.
  for (let index = 0; index < seed.length + 2; index++) {
    left = mix((left + right) ^ (seed.charCodeAt(index) || 0), GOLDEN_RATIO);
    right = mix((right + left) | 0, GOLDEN_RATIO);
  }
  return [left, right];
}

/** Multiplying 16 random bits by `bound` favours a few results. Refusing these products evens that out. */
function isBiased(product: number, bound: number): boolean {
  const low = product & 0xffff;
  return low < bound && low < 0x10000 % bound;
}

/** Kernels point one object at stream after stream, and so allocate nothing. */
export class Stream {
  private left = 0;
  private right = 0;
  private counter = 0;
  private salt = 0;

  /** Chooses the round whose streams `open` leads to. No two rounds of a seed share these 64 bits. */
  enter(key: SeedKey, round: number): this {
    const left = mix(key[0] ^ round, 0);
    this.left = left;
    this.right = mix(((key[1] ^ (round / TWO_TO_32)) + left) | 0, 0);
    return this;
  }

  /** Goes to the start of one of the round's streams. Each has its own salt, so none runs into another. */
  open(purpose: number, step: number): this {
    const lane = Math.imul((step << PURPOSE_BITS) | purpose, GOLDEN_RATIO);
    const right = this.right | 0;
    this.counter = mix((this.left + lane) | 0, right);
    this.salt = (right + lane) | 0;
    return this;
  }

  /** 32 random bits, as a signed integer. */
  word(): number {
    const counter = (this.counter + GOLDEN_RATIO) | 0;
    this.counter = counter;
    return mix(counter, this.salt | 0);
  }

  /** A uniform integer from 0 up to but excluding `bound`, which is 1 to 32,768. */
  below(bound: number): number {
    for (;;) {
      const product = Math.imul(this.word() >>> 16, bound);
      if (!isBiased(product, bound)) return product >> 16;
    }
  }

  /** A uniform number from 0 up to but excluding 1. */
  fraction(): number {
    return (this.word() >>> 0) / TWO_TO_32;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Writes `count` uniform integers to `out`, below `firstBound`, `firstBound + 1` and so on. One word makes two. */
  belowRising(firstBound: number, count: number, out: Int32Array): void {
    let bits = 0;
    for (let index = 0; index < count; index++) {
      const bound = firstBound + index;
      bits = index & 1 ? bits << 16 : this.word();
      const product = Math.imul(bits >>> 16, bound);
      out[index] = isBiased(product, bound) ? this.below(bound) : product >> 16;
    }
  }

  /**
   * `count` of the integers below `size`, which is at most 30, as a set of bits. This is Floyd's sampling over the
   * draws of `belowRising`, with nothing written to memory.
   */
  subset(size: number, count: number): number {
    let set = 0;
    let bits = 0;
    for (let index = 0, bound = (size - count + 1) | 0; index < count; index++, bound = (bound + 1) | 0) {
      bits = index & 1 ? bits << 16 : this.word();
      const product = Math.imul(bits >>> 16, bound);
      const draw = isBiased(product, bound) ? this.below(bound) : product >> 16;
      set |= (1 << draw) | (((set >> draw) & 1) << (bound - 1));
    }
    return set;
  }

  shuffle(list: { length: number; [index: number]: number }): void {
    for (let last = list.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const moved = list[last];
      list[last] = list[other];
      list[other] = moved;
    }
  }
}

export function openStream({ key, round }: Chance, purpose: number, step = 0): Stream {
  return new Stream().enter(key, round).open(purpose, step);
}
