/**
 * Seeded randomness. Every number here is frozen: stored replays depend on it.
 *
 * A stream is 64 bits hashed from (seed, round, purpose, step), and its n-th word is a hash of those bits and n.
 * So any round starts in constant time, and no stream depends on how much another was used.
 */

/** A seed, hashed to 64 bits. */
export type SeedKey = readonly [number, number];

/** Where one battle's randomness comes from. */
export interface RoundKey {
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

/** An enum, because a bundler writes an enum's numbers into a loop, but turns a constant into a variable. */
enum Word {
  values = 4294967296,
  goldenRatio = -1640531527,
  /** A purpose takes the low five bits, and the step the other 27. */
  purposeBits = 5,
  /** The largest bound that a draw of 16 bits serves. */
  shortBound = 32768,
}

/** With no salt, a permutation of 32 bits in which each input bit flips each output bit half the time. */
export function mix(input: number, salt: number): number {
  const first = Math.imul(input ^ (input >>> 16), 0x21f0aaad) ^ salt;
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return second ^ (second >>> 15);
}

export function seedKey(seed: string): SeedKey {
  let left = 0x243f6a88;
  let right = 0x13198a2e ^ seed.length;
  // Two steps past the end, where charCodeAt gives NaN, spread the last character over both words.
  for (let index = 0; index < seed.length + 2; index++) {
    left = mix((left + right) ^ (seed.charCodeAt(index) || 0), Word.goldenRatio);
    right = mix((right + left) | 0, Word.goldenRatio);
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
    this.right = mix(((key[1] ^ (round / Word.values)) + left) | 0, 0);
    return this;
  }

  /** Goes to the start of one of the round's streams. Each has its own salt, so none runs into another. */
  open(purpose: number, step: number): this {
    const lane = Math.imul((step << Word.purposeBits) | purpose, Word.goldenRatio);
    const right = this.right | 0;
    this.counter = mix((this.left + lane) | 0, right);
    this.salt = (right + lane) | 0;
    return this;
  }

  /** 32 random bits, as a signed integer. */
  word(): number {
    const counter = (this.counter + Word.goldenRatio) | 0;
    this.counter = counter;
    return mix(counter, this.salt | 0);
  }

  /** A uniform integer from 0 up to but excluding `bound`, which is a whole number from 1 to 2^32. */
  below(bound: number): number {
    if (bound > Word.shortBound) return this.belowLarge(bound);
    for (;;) {
      const product = Math.imul(this.word() >>> 16, bound);
      if (!isBiased(product, bound)) return product >> 16;
    }
  }

  private belowLarge(bound: number): number {
    if (bound > Word.values) throw new RangeError(`Expected at most 2^32 outcomes to draw from, but got ${bound}.`);
    for (const unbiased = Word.values - (Word.values % bound); ; ) {
      const bits = this.word() >>> 0;
      if (bits < unbiased) return bits % bound;
    }
  }

  /** A uniform number from 0 up to but excluding 1. */
  fraction(): number {
    return (this.word() >>> 0) / Word.values;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Writes `count` uniform integers to `out`, below `firstBound`, `firstBound + 1` and so on. One word makes two. */
  belowRising(firstBound: number, count: number, out: Int32Array): void {
    const salt = this.salt | 0;
    let counter = this.counter | 0;
    let bits = 0;
    for (let index = 0; index < count; index++) {
      const bound = (firstBound + index) | 0;
      if (index & 1) bits <<= 16;
      else {
        counter = (counter + Word.goldenRatio) | 0;
        bits = mix(counter, salt);
      }
      const product = Math.imul(bits >>> 16, bound);
      out[index] = product >> 16;
      if ((product & 0xffff) < bound && isBiased(product, bound)) {
        this.counter = counter;
        out[index] = this.below(bound);
        counter = this.counter | 0;
      }
    }
    this.counter = counter;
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

export function openStream({ key, round }: RoundKey, purpose: number, step = 0): Stream {
  return new Stream().enter(key, round).open(purpose, step);
}

/** The one unseeded draw in the domain: a seed for a request that has none. */
export function freshSeed(): string {
  const words = crypto.getRandomValues(new Uint32Array(2));
  return Array.from(words, (word) => word.toString(36).padStart(7, "0")).join("");
}
