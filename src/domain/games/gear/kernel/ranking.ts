/**
 * A pool as one bot sees it. Items get places in the bot's order of preference, equals in catalogue order. So a pool
 * is a set of places (see bits.ts), and the bot's pick is its lowest bit.
 *
 * A small catalogue keeps its places for good (fixed-ranking.ts). A large one gives places to each pool alone.
 */

import { gradesOf, type Preference } from "../rules/preferences.ts";
import { hundredths, powerOf } from "../rules/stats.ts";
import type { GearConfig } from "../rules/types.ts";
import { COUNTERS_PER_ITEM, counterOf } from "./results.ts";

/**
 * The parts of `table`, which is one array because each further one costs the draft a register.
 * This is an enum because a bundler writes an enum's numbers into a loop, but turns a constant into a variable.
 */
export enum Part {
  /** By a place's leading zeros, which is what the processor counts: its `Entry`. */
  entry = 0,
  /** By the same: the places of its slot. */
  sameSlot = 32,
  /** By slot: its places. */
  slot = 96,
  /** A set of ranks, 32 to a word, which sorts a pool without comparing. */
  rankWords = 64,
  /** By item: its position in the whole catalogue's order of preference. */
  rankOfItem = 1024,
  entryOfRank = 2048,
  /** By item: its place, as a set of one. */
  bitOfItem = 3072,
  size = 4096,
}

/** An item, its slot and its grade in one integer. Items that tie have one grade. */
enum Entry {
  slotMask = 15,
  itemShift = 4,
  itemMask = 1023,
  gradeShift = 14,
}

/** What `sum` can add up. */
export const ATTACK = 0;
export const DEFENSE = 1;
export const POWER = 2;

export class Ranking {
  readonly table = new Int32Array(Part.size);
  /** The pool that was last laid out. */
  pool = 0;
  /** The places that the bot likes less than the place before. Ties lie between them. */
  tieBoundaries = 0;
  /** For each slot, as many of its places as it holds. A pick spends one, which counts room in a single integer. */
  freeCapacity = 0;
  /** All ones for a bot that pays no heed to room. */
  readonly ignoresCapacity: number;

  /** By `item * 4 + ATTACK`, and so on, in hundredths. */
  private readonly stats: Int32Array;
  private readonly capacities: Int32Array;

  constructor(preference: Preference, { items, slots }: GearConfig) {
    const slotNames = Object.keys(slots);
    const grades = gradesOf(preference, items);
    const order = items.map((_, item) => item).sort((a, b) => grades[a] - grades[b] || a - b);

    this.ignoresCapacity = preference.mindsRoom ? 0 : -1;
    this.stats = Int32Array.from(
      items.flatMap((item) => [hundredths(item.attack), hundredths(item.defense), powerOf(item), 0]),
    );
    this.capacities = Int32Array.from(slotNames, (name) => slots[name].capacity);
    order.forEach((item, rank) => {
      const slot = slotNames.indexOf(items[item].slot);
      this.table[Part.rankOfItem | item] = rank;
      this.table[Part.entryOfRank | rank] = slot | (item << Entry.itemShift) | (grades[item] << Entry.gradeShift);
    });
  }

  /** Makes these items the pool. */
  layOut(items: Int32Array): void {
    const { table, capacities } = this;
    const size = items.length | 0;
    const slots = capacities.length | 0;
    for (let slot = 0; slot < slots; slot++) table[Part.slot | slot] = 0;
    let usedWords = 0;
    for (let index = 0; index < size; index++) {
      const rank = table[Part.rankOfItem | items[index]];
      table[Part.rankWords | (rank >> 5)] |= 1 << rank;
      usedWords |= 1 << (rank >> 5);
    }

    let tieBoundaries = 0;
    let previous = 0;
    for (let place = 0; place < size; place++) {
      const word = 31 ^ Math.clz32(usedWords & -usedWords);
      const ranks = table[Part.rankWords | word];
      const rest = ranks & (ranks - 1);
      table[Part.rankWords | word] = rest;
      usedWords &= usedWords + ~((rest | -rest) >> 31);

      const entry = table[Part.entryOfRank | (word << 5) | (31 ^ Math.clz32(ranks ^ rest))];
      const bit = 1 << place;
      tieBoundaries |= bit & (((previous >> Entry.gradeShift) - (entry >> Entry.gradeShift)) >> 31);
      previous = entry;
      table[Part.entry | (31 ^ place)] = entry;
      table[Part.slot | (entry & Entry.slotMask)] |= bit;
      table[Part.bitOfItem | ((entry >> Entry.itemShift) & Entry.itemMask)] = bit;
    }

    for (let zeros = (32 - size) | 0; zeros < 32; zeros++) {
      table[Part.sameSlot | zeros] = table[Part.slot | (table[Part.entry | zeros] & Entry.slotMask)];
    }
    let freeCapacity = 0;
    for (let slot = 0; slot < slots; slot++) {
      const places = table[Part.slot | slot];
      let spare = places;
      for (let held = capacities[slot]; held > 0; held--) spare &= spare - 1;
      freeCapacity |= places ^ spare;
    }
    this.pool = ((1 << size) - 1) | 0;
    this.tieBoundaries = tieBoundaries;
    this.freeCapacity = freeCapacity;
  }

  /** The item in the highest of these places. */
  itemAt(places: number): number {
    return (this.table[Part.entry | Math.clz32(places)] >> Entry.itemShift) & Entry.itemMask;
  }

  /** An item's place, as a set of one. The item must be in the pool. */
  placeOf(item: number): number {
    return this.table[Part.bitOfItem | item];
  }

  /** The places of the slot that this place belongs to. */
  slotOf(place: number): number {
    return this.table[Part.sameSlot | Math.clz32(place)];
  }

  /** The total `ATTACK`, `DEFENSE` or `POWER` of a set of places. */
  sum(places: number, stat: number): number {
    const { stats } = this;
    let total = 0;
    for (let rest = places | 0; rest !== 0; rest &= rest - 1) total += stats[(this.itemAt(rest & -rest) << 2) | stat];
    return total;
  }

  /** Adds to the item counts that a seat took these places in some battles with one result. */
  count(places: number, seat: number, result: number, battles: number, itemCounts: Float64Array): void {
    const first = (counterOf(0, seat) + result) | 0;
    const stride = COUNTERS_PER_ITEM | 0;
    for (let rest = places | 0; rest !== 0; rest &= rest - 1) {
      itemCounts[(Math.imul(this.itemAt(rest & -rest), stride) + first) | 0] += battles;
    }
  }
}
