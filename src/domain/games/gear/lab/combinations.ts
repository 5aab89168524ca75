/** The deals in a fixed order, in which the highest item changes most slowly. */

export function choose(from: number, count: number): bigint {
  let ways = 1n;
  for (let taken = 0; taken < count; taken++) ways = (ways * BigInt(from - taken)) / BigInt(taken + 1);
  return ways;
}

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
