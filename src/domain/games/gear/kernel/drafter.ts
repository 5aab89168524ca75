/**
 * The deal and the draft, over sets of places (see ranking.ts). A call to a helper costs as much as a pick here, so
 * two idioms are written out: `set & -set` is a set's lowest place, and `(set - 1) >> 31` is all ones if it is empty.
 */
import { Purpose, type SeedKey, Stream } from "../../../core/random.ts";
import { seatAt } from "../rules/draft.ts";
import type { GearConfig } from "../rules/types.ts";
import { lowestBit, setOf, sizeOf, withoutLowest } from "./bits.ts";
import type { Ranking } from "./ranking.ts";

/** Bit `turn` is the seat that picks. */
export function seatsByTurn(turns: number, order: GearConfig["order"]): number {
  let seats = 0;
  for (let turn = 0; turn < turns; turn++) seats |= seatAt(turn, order) << turn;
  return seats;
}

export class Drafter {
  /** After `deal`: the round's items, in no order. */
  readonly pool: Int32Array;
  /** After a draft: the places that each seat took, in its own ranking, and those among them that count. */
  took0 = 0;
  took1 = 0;
  wears0 = 0;
  wears1 = 0;

  private readonly stream = new Stream();
  /** By item: the count of `deals` when it was last dealt, which saves clearing it each round. */
  private readonly lastDealt: Int32Array;
  private deals = 0;
  private readonly items: number;
  private readonly turns: number;
  private readonly seats: number;
  /** All ones where a pick for a full slot counts. */
  private readonly combines: number;

  constructor(
    { items, poolSize, order, overflow }: GearConfig,
    private readonly key: SeedKey,
  ) {
    this.pool = new Int32Array(poolSize);
    this.lastDealt = new Int32Array(items.length);
    this.items = items.length;
    this.turns = poolSize;
    this.seats = seatsByTurn(poolSize, order);
    this.combines = overflow === "combine" ? -1 : 0;
  }

  /** Starts a round, and fills `pool`. */
  deal(round: number): void {
    const { pool, lastDealt, turns } = this;
    const undealt = this.items - turns;
    this.stream
      .enter(this.key, round)
      .open(Purpose.deal, 0)
      .belowRising(undealt + 1, turns, pool);
    const mark = (this.deals + 1) & 0x3fffffff;
    if (mark === 0) lastDealt.fill(-1);
    this.deals = mark;
    for (let index = 0; index < pool.length; index++) {
      let item = pool[index];
      if (lastDealt[item] === mark) {
        item = (undealt + index) | 0;
        pool[index] = item;
      }
      lastDealt[item] = mark;
    }
  }

  /** Starts a round of a small catalogue, and returns its set of items. */
  dealSet(round: number): number {
    const set = this.stream.enter(this.key, round).open(Purpose.deal, 0).quickSubset(this.items, this.turns);
    return set < 0 ? this.dealSetSlowly(round) : set;
  }

  private dealSetSlowly(round: number): number {
    this.deal(round);
    return setOf(this.pool);
  }

  /** Drafts the pool that both rankings have laid out. Ties are broken on the streams of the round last dealt. */
  draft(first: Ranking, second: Ranking): void {
    if (first === second) this.draftAlike(first);
    else this.draftUnlike(first, second);
  }

  /** The place that a bot picks from `pool`, as a set of one. It passes over places outside `liked` if it can. */
  private pick(pool: number, liked: number, tieBoundaries: number, turn: number): number {
    const choices = pool & (liked | (((pool & liked) - 1) >> 31));
    const best = choices & -choices;
    const later = tieBoundaries & -(best << 1);
    const tied = choices & (later - 1) & ~later;
    return tied === best ? best : this.breakTie(tied, turn) | 0;
  }

  private breakTie(tied: number, turn: number): number {
    const skipped = this.stream.firstBelow(Purpose.bot + ((this.seats >> turn) & 1), turn, sizeOf(tied));
    return lowestBit(withoutLowest(tied, skipped));
  }

  /** Bots of one taste share their places, so one pool serves both. `open` are the places with room. */
  private draftAlike(ranking: Ranking): void {
    const ignoresCapacity = ranking.ignoresCapacity | 0;
    const tieBoundaries = ranking.tieBoundaries | 0;
    const seats = this.seats | 0;
    const handsOver = seats ^ (seats >> 1);
    let pool = ranking.pool | 0;
    let freeCapacity = ranking.freeCapacity | 0;
    let open = -1;
    let theirCapacity = freeCapacity;
    let theirOpen = -1;
    let took1 = 0;
    let counted = this.combines | 0;
    for (let turn = 0; pool !== 0; turn = (turn + 1) | 0) {
      const place = this.pick(pool, open | ignoresCapacity, tieBoundaries, turn);
      const slot = ranking.slotOf(place);
      pool ^= place;
      took1 |= place & -((seats >> turn) & 1);
      counted |= place & open;
      const capacityAfter = freeCapacity ^ (freeCapacity & slot & -(freeCapacity & slot));
      const openAfter = open & ~(slot & (((capacityAfter & slot) - 1) >> 31));
      if ((handsOver >> turn) & 1) {
        freeCapacity = theirCapacity;
        open = theirOpen;
        theirCapacity = capacityAfter;
        theirOpen = openAfter;
      } else {
        freeCapacity = capacityAfter;
        open = openAfter;
      }
    }
    this.took0 = ranking.pool ^ took1;
    this.took1 = took1;
    this.wears0 = this.took0 & counted;
    this.wears1 = took1 & counted;
  }

  /** Each seat has the pool in its own places. The branches mirror each other, which keeps all state in locals. */
  private draftUnlike(first: Ranking, second: Ranking): void {
    const seats = this.seats | 0;
    let pool0 = first.pool | 0;
    let pool1 = second.pool | 0;
    let freeCapacity0 = first.freeCapacity | 0;
    let freeCapacity1 = second.freeCapacity | 0;
    let open0 = -1;
    let open1 = -1;
    let took0 = 0;
    let took1 = 0;
    let counted0 = this.combines | 0;
    let counted1 = counted0;
    for (let turn = 0; pool0 !== 0; turn = (turn + 1) | 0) {
      const seat = (seats >> turn) & 1;
      const { ignoresCapacity, tieBoundaries } = seat ? second : first;
      const place = this.pick(seat ? pool1 : pool0, (seat ? open1 : open0) | ignoresCapacity, tieBoundaries, turn);
      if (seat === 0) {
        const slot = first.slotOf(place);
        pool0 ^= place;
        pool1 ^= second.placeOf(first.itemAt(place));
        took0 |= place;
        counted0 |= place & open0;
        freeCapacity0 ^= freeCapacity0 & slot & -(freeCapacity0 & slot);
        open0 &= ~(slot & (((freeCapacity0 & slot) - 1) >> 31));
      } else {
        const slot = second.slotOf(place);
        pool1 ^= place;
        pool0 ^= first.placeOf(second.itemAt(place));
        took1 |= place;
        counted1 |= place & open1;
        freeCapacity1 ^= freeCapacity1 & slot & -(freeCapacity1 & slot);
        open1 &= ~(slot & (((freeCapacity1 & slot) - 1) >> 31));
      }
    }
    this.took0 = took0;
    this.took1 = took1;
    this.wears0 = took0 & counted0;
    this.wears1 = took1 & counted1;
  }
}
