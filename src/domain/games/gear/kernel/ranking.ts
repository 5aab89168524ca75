/**
 * A pool as one bot sees it. Items get places in the bot's order of preference, equals in catalogue order. So a pool
 * is a set of places (see bits.ts), and the bot's pick is its lowest bit.
 *
 * A small catalogue keeps its places for good (fixed-ranking.ts). A large one gives places to each pool alone.
 */
import { counterOf } from "../census.ts";
import { hundredths, powerOf } from "../stats.ts";
import type { Taste } from "../tastes.ts";
import type { GearConfig } from "../types.ts";
import { highestPlace, ifEmpty, lowestBit } from "./bits.ts";

/**
 * The parts of `table`, which is one array because each further one costs the draft a register.
 * The first three are indexed by a place's leading zeros, which is what the processor counts.
 */
export const TIED = 0; // The place, and the later ones that the bot likes as well.
export const SAME_SLOT = 32; // The places of its slot.
export const ITEM = 64;
export const BIT_OF_ITEM = 96; // By item: its place, as a set of one.

/** What `sum` can add up. */
export const ATTACK = 0;
export const DEFENSE = 1;
export const POWER = 2;

const ITEM_MASK = 1023;
const SLOT_SHIFT = 10;
const GRADE_SHIFT = 14;

export class Ranking {
  readonly table: Int32Array;
  /** The pool that was last laid out. */
  pool = 0;
  /** For each slot, as many of its places as it holds. A pick spends one, which counts room in a single integer. */
  tokens = 0;
  /** All ones for a bot that pays no heed to room. */
  readonly heedless: number;

  /** By `item * 4 + ATTACK`, and so on, in hundredths. */
  protected readonly stats: Int32Array;
  /** A rank is a position in the whole catalogue's order of preference. */
  private readonly rankOf: Int32Array;
  /** By rank: `item | slot << 10 | grade << 14`, where ranks that tie have one grade. */
  private readonly ranked: Int32Array;
  /** A set of ranks, 32 to a word, which sorts a pool without comparing. */
  private readonly rankWords: Int32Array;
  private readonly capacities: Int32Array;
  private readonly slotPlaces: Int32Array;

  constructor({ criteria, mindsRoom }: Taste, { items, slots }: GearConfig) {
    const slotNames = Object.keys(slots);
    const measures = items.map((item) => criteria.map(({ measure }) => measure(item)));
    const compare = (a: number, b: number): number =>
      measures[a].reduce((order, measure, criterion) => order || measures[b][criterion] - measure, 0);
    const order = items.map((_, item) => item).sort((a, b) => compare(a, b) || a - b);

    this.table = new Int32Array(BIT_OF_ITEM + items.length);
    this.heedless = mindsRoom ? 0 : -1;
    this.stats = Int32Array.from(
      items.flatMap((item) => [hundredths(item.attack), hundredths(item.defense), powerOf(item), 0]),
    );
    this.rankOf = new Int32Array(items.length);
    this.ranked = new Int32Array(items.length);
    this.rankWords = new Int32Array((items.length >> 5) + 1);
    this.capacities = Int32Array.from(slotNames, (name) => slots[name].capacity);
    this.slotPlaces = new Int32Array(slotNames.length);
    let grade = 0;
    order.forEach((item, rank) => {
      if (rank > 0 && compare(order[rank - 1], item) !== 0) grade++;
      this.rankOf[item] = rank;
      this.ranked[rank] = item | (slotNames.indexOf(items[item].slot) << SLOT_SHIFT) | (grade << GRADE_SHIFT);
    });
  }

  /** Makes these items the pool. */
  layOut(items: Int32Array): void {
    const { table, rankOf, ranked, rankWords, slotPlaces } = this;
    const size = items.length;
    let usedWords = 0;
    for (let index = 0; index < size; index++) {
      const rank = rankOf[items[index]];
      rankWords[rank >> 5] |= 1 << rank;
      usedWords |= 1 << (rank >> 5);
    }

    let tied = 0;
    let previous = -1;
    for (let zeros = 32 - size; zeros < 32; zeros++) {
      const word = highestPlace(usedWords);
      const ranks = rankWords[word];
      const rest = ranks ^ (1 << highestPlace(ranks));
      rankWords[word] = rest;
      usedWords ^= (1 << word) & ifEmpty(rest);

      const entry = ranked[(word << 5) | highestPlace(ranks)];
      const bit = 1 << (31 - zeros);
      const slot = (entry >> SLOT_SHIFT) & 15;
      tied = (tied & ifEmpty((entry ^ previous) >> GRADE_SHIFT)) | bit;
      previous = entry;
      table[TIED | zeros] = tied;
      table[SAME_SLOT | zeros] = slot;
      table[ITEM | zeros] = entry & ITEM_MASK;
      table[(BIT_OF_ITEM + (entry & ITEM_MASK)) | 0] = bit;
      slotPlaces[slot] |= bit;
    }
    // Only now are a slot's places all known, so the slot's number stood in for them.
    for (let at = SAME_SLOT + 32 - size; at < SAME_SLOT + 32; at++) table[at] = slotPlaces[table[at]];
    this.pool = ((1 << size) - 1) | 0;
    this.mintTokens();
  }

  private mintTokens(): void {
    const { slotPlaces, capacities } = this;
    let tokens = 0;
    for (let slot = 0; slot < slotPlaces.length; slot++) {
      let spare = slotPlaces[slot];
      for (let held = capacities[slot]; held > 0; held--) spare &= spare - 1;
      tokens |= slotPlaces[slot] ^ spare;
      slotPlaces[slot] = 0;
    }
    this.tokens = tokens;
  }

  /** The total `ATTACK`, `DEFENSE` or `POWER` of a set of places. */
  sum(places: number, stat: number): number {
    const { table, stats } = this;
    let total = 0;
    for (let rest = places; rest !== 0; rest &= rest - 1) {
      total += stats[(table[ITEM | Math.clz32(lowestBit(rest))] << 2) | stat];
    }
    return total;
  }

  /** Adds to the census that a seat took these places in some battles with one result. */
  count(places: number, seat: number, result: number, battles: number, census: Float64Array): void {
    const { table } = this;
    for (let rest = places; rest !== 0; rest &= rest - 1) {
      census[counterOf(table[ITEM | Math.clz32(lowestBit(rest))], seat) + result] += battles;
    }
  }
}
