/**
 * The kernel's bit tricks. Random play defeats branch prediction, so these do not branch. They have a file to themselves
 * because the bundler writes constants into the code only in a file that imports nothing.
 */

const CHUNK = 10;
const CHUNK_MASK = (1 << CHUNK) - 1;

/** A set of tiles is two words: this many tiles in the low one, and the rest in the high one. */
export const LOW_TILES = 2 * CHUNK;

const BIT_COUNTS = new Uint8Array(1 << CHUNK);
/** At `chunk * CHUNK + n`, the place of the chunk's n-th set bit. */
const NTH_BITS = new Uint8Array(CHUNK << CHUNK);
for (let chunk = 0; chunk <= CHUNK_MASK; chunk++) {
  for (let bit = 0; bit < CHUNK; bit++) {
    if ((chunk >> bit) & 1) NTH_BITS[chunk * CHUNK + BIT_COUNTS[chunk]++] = bit;
  }
}

/** All ones where `value` is at least `bound`, and otherwise 0. */
function allIfAtLeast(value: number, bound: number): number {
  return (bound - 1 - value) >> 31;
}

export function larger(one: number, other: number): number {
  const gap = one - other;
  return one - (gap & (gap >> 31));
}

/** For masks of up to ten bits. */
export function bitCount(mask: number): number {
  return BIT_COUNTS[mask];
}

export function lowestBit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}

/** The n-th tile of a set, counting from 0 in rising order. */
export function nthTile(low: number, high: number, n: number): number {
  const lowCount = BIT_COUNTS[low & CHUNK_MASK] + BIT_COUNTS[low >> CHUNK];
  const inHigh = allIfAtLeast(n, lowCount);
  const word = (low & ~inHigh) | (high & inHigh);
  const inWord = n - (lowCount & inHigh);
  const firstCount = BIT_COUNTS[word & CHUNK_MASK];
  const inSecond = allIfAtLeast(inWord, firstCount);
  const chunk = (word >> (CHUNK & inSecond)) & CHUNK_MASK;
  return (LOW_TILES & inHigh) + (CHUNK & inSecond) + NTH_BITS[chunk * CHUNK + inWord - (firstCount & inSecond)];
}

/** A tally holds a count below 64 for each of four seats, in seven bits each. */
const TALLY_BITS = 7;

/** A tally of one for each seat. */
const EVERY_SEAT = 0x204081;

/** A tally of one for a seat, and of nothing for seat 4, which stands for nobody. */
export function oneFor(seat: number): number {
  return (1 << (seat * TALLY_BITS)) & EVERY_SEAT;
}

export function countFor(tally: number, seat: number): number {
  return (tally >> (seat * TALLY_BITS)) & 63;
}

/** Whether any seat's count is at least `count`, which is 1 to 64. */
export function anyReaches(tally: number, count: number): boolean {
  return ((tally + Math.imul(64 - count, EVERY_SEAT)) & (EVERY_SEAT << 6)) !== 0;
}

/** The highest count of the seats other than `seat`. */
export function bestOther(tally: number, seat: number): number {
  const others = tally & ~(63 << (seat * TALLY_BITS));
  return larger(larger(countFor(others, 0), countFor(others, 1)), larger(countFor(others, 2), countFor(others, 3)));
}

/** A bit for each of four values that is the highest, or no bit if the highest is below `least`. */
export function leadersOf(first: number, second: number, third: number, fourth: number, least: number): number {
  const most = larger(larger(larger(first, second), larger(third, fourth)), least);
  return (
    (allIfAtLeast(first, most) & 1) |
    (allIfAtLeast(second, most) & 2) |
    (allIfAtLeast(third, most) & 4) |
    (allIfAtLeast(fourth, most) & 8)
  );
}

/** A seat that is not in the set counts -1. */
function countIn(tally: number, seats: number, seat: number): number {
  return countFor(tally, seat) | (((seats >> seat) & 1) - 1);
}

/** Of a set of seats, those with the highest count. */
export function leadersAmong(tally: number, set: number): number {
  return leadersOf(countIn(tally, set, 0), countIn(tally, set, 1), countIn(tally, set, 2), countIn(tally, set, 3), 0);
}
