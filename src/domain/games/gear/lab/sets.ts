/** Deals as sets. A set of up to 30 places is one integer, with place 0 in the lowest bit. */

/** A set of 30 is a small integer in every engine, so passing one around allocates nothing. */
export const MAX_PLACES = 30;

export function lowestBit(set: number): number {
  return set & -set;
}

export function sizeOf(set: number): number {
  const pairs = (set - ((set >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The highest place in a set that is not empty. */
export function highestPlace(set: number): number {
  return 31 - Math.clz32(set);
}

export function choose(from: number, count: number): bigint {
  let ways = 1n;
  for (let taken = 0; taken < count; taken++) ways = (ways * BigInt(from - taken)) / BigInt(taken + 1);
  return ways;
}

/** The deals in a fixed order, in which the highest item changes most slowly. */
export class Combinations {
  /** The current deal, rising. */
  readonly members: Int32Array;
  /** By count, then by the size of the list. Only entries below the number of deals matter, and those are exact. */
  private readonly ways: Float64Array[];

  constructor(size: number, count: number) {
    this.members = new Int32Array(count);
    this.ways = [new Float64Array(size).fill(1)];
    for (let taken = 1; taken <= count; taken++) {
      const row = new Float64Array(size);
      for (let from = 1; from < size; from++) row[from] = row[from - 1] + this.ways[taken - 1][from - 1];
      this.ways.push(row);
    }
  }

  goTo(number: number): void {
    const { members, ways } = this;
    let rest = number;
    for (let place = members.length - 1, member = ways[0].length - 1; place >= 0; place--) {
      while (ways[place + 1][member] > rest) member--;
      members[place] = member;
      rest -= ways[place + 1][member];
    }
  }

  next(): void {
    const { members } = this;
    let place = 0;
    for (; place + 1 < members.length && members[place] + 1 === members[place + 1]; place++) members[place] = place;
    members[place]++;
  }
}
