/** The deal and the draft, over sets of places (see ranking.ts). */
import { Purpose, type SeedKey, Stream } from "../../../random/stream.ts";
import { seatAt } from "../rules.ts";
import type { GearConfig } from "../types.ts";
import { ifEmpty, lowestBit, sizeOf, withoutLowest } from "./bits.ts";
import { BIT_OF_ITEM, ITEM, type Ranking, SAME_SLOT, TIED } from "./ranking.ts";

export class Drafter {
  /** After `deal`: the round's items, in no order. */
  readonly pool: Int32Array;
  /** After a draft: the places that each seat took, in its own ranking, and those among them that count. */
  took0 = 0;
  took1 = 0;
  wears0 = 0;
  wears1 = 0;

  private readonly stream = new Stream();
  /** By item: 1 while it is being dealt. */
  private readonly isDealt: Int32Array;
  /** By `seat * 8`: pool, tokens, open places, places taken, places that count. */
  private readonly sides = new Int32Array(16);
  private readonly items: number;
  private readonly turns: number;
  /** Bit `turn` is the seat that picks. */
  private readonly seats: number;
  /** All ones where a pick for a full slot counts. */
  private readonly combines: number;

  constructor(
    { items, poolSize, order, overflow }: GearConfig,
    private readonly key: SeedKey,
  ) {
    this.pool = new Int32Array(poolSize);
    this.isDealt = new Int32Array(items.length);
    this.items = items.length;
    this.turns = poolSize;
    this.seats = this.pool.reduce((seats, _, turn) => seats | (seatAt(turn, order) << turn), 0);
    this.combines = overflow === "combine" ? -1 : 0;
  }

  /** Starts a round, and fills `pool`. */
  deal(round: number): void {
    const { pool, isDealt, turns } = this;
    const undealt = this.items - turns;
    this.stream
      .enter(this.key, round)
      .open(Purpose.deal, 0)
      .belowRising(undealt + 1, turns, pool);
    for (let index = 0; index < turns; index++) {
      const item = isDealt[pool[index]] === 0 ? pool[index] : undealt + index;
      isDealt[item] = 1;
      pool[index] = item;
    }
    for (let index = 0; index < turns; index++) isDealt[pool[index]] = 0;
  }

  /** Starts a round of a small catalogue, and returns its set of items. */
  dealSet(round: number): number {
    return this.stream.enter(this.key, round).open(Purpose.deal, 0).subset(this.items, this.turns);
  }

  private breakTie(tied: number, turn: number): number {
    const stream = this.stream.open(Purpose.bot + ((this.seats >> turn) & 1), turn);
    return lowestBit(withoutLowest(tied, stream.below(sizeOf(tied))));
  }

  /** A draft between two bots of one taste, which share their places. */
  draftAlike(ranking: Ranking): void {
    const { table, heedless } = ranking;
    const { turns, seats } = this;
    const handsOver = seats ^ (seats >> 1);
    let pool = ranking.pool | 0;
    let tokens = ranking.tokens | 0;
    let open = -1;
    let theirTokens = tokens;
    let theirOpen = -1;
    let took1 = 0;
    let fitted = 0;
    for (let turn = 0; turn < turns; turn++) {
      const fitting = pool & (open | heedless);
      const choices = fitting | (pool & ifEmpty(fitting));
      let bit = lowestBit(choices);
      const tied = choices & table[TIED | Math.clz32(bit)];
      if (tied !== bit) bit = this.breakTie(tied, turn) | 0;
      pool ^= bit;
      took1 |= bit & -((seats >> turn) & 1);
      fitted |= bit & open;

      const slot = table[SAME_SLOT | Math.clz32(bit)];
      tokens ^= lowestBit(tokens & slot);
      open &= ~(slot & ifEmpty(tokens & slot));
      if ((handsOver >> turn) & 1) {
        const ownTokens = tokens;
        const ownOpen = open;
        tokens = theirTokens;
        open = theirOpen;
        theirTokens = ownTokens;
        theirOpen = ownOpen;
      }
    }
    const took0 = ranking.pool ^ took1;
    this.took0 = took0;
    this.took1 = took1;
    this.wears0 = took0 & (fitted | this.combines);
    this.wears1 = took1 & (fitted | this.combines);
  }

  /** Drafts the pool that both rankings have laid out. Ties are broken on the streams of the round last dealt. */
  draft(first: Ranking, second: Ranking): void {
    if (first === second) this.draftAlike(first);
    else this.draftUnlike(first, second);
  }

  private draftUnlike(first: Ranking, second: Ranking): void {
    const { turns, seats, sides } = this;
    for (let seat = 0; seat < 2; seat++) {
      const ranking = seat ? second : first;
      sides[seat << 3] = ranking.pool;
      sides[(seat << 3) | 1] = ranking.tokens;
      sides[(seat << 3) | 2] = -1;
      sides[(seat << 3) | 3] = 0;
      sides[(seat << 3) | 4] = 0;
    }
    for (let turn = 0; turn < turns; turn++) {
      const side = ((seats >> turn) & 1) << 3;
      const { table, heedless } = side ? second : first;
      const pool = sides[side];
      const open = sides[side | 2];
      const fitting = pool & (open | heedless);
      const choices = fitting | (pool & ifEmpty(fitting));
      let bit = lowestBit(choices);
      const tied = choices & table[TIED | Math.clz32(bit)];
      if (tied !== bit) bit = this.breakTie(tied, turn) | 0;
      const zeros = Math.clz32(bit);
      sides[side] = pool ^ bit;
      sides[side ^ 8] ^= (side ? first : second).table[(BIT_OF_ITEM + table[ITEM | zeros]) | 0];
      sides[side | 3] |= bit;
      sides[side | 4] |= bit & (open | this.combines);

      const slot = table[SAME_SLOT | zeros];
      const tokens = sides[side | 1] ^ lowestBit(sides[side | 1] & slot);
      sides[side | 1] = tokens;
      sides[side | 2] = open & ~(slot & ifEmpty(tokens & slot));
    }
    this.took0 = sides[3];
    this.took1 = sides[11];
    this.wears0 = sides[4];
    this.wears1 = sides[12];
  }
}
