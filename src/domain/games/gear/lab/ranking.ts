/**
 * A catalogue that fits one set, as one bot sees it. Items get places in the bot's order of preference, equals in
 * catalogue order, so the bot's pick from a set is its lowest place.
 */
import { gradesOf, type Preference } from "../rules/preferences.ts";
import { hundredths, powerOf } from "../rules/stats.ts";
import type { GearConfig } from "../rules/types.ts";
import { highestPlace, setOf } from "./bits.ts";

/** What `sum` can add up. */
export const ATTACK = 0;
export const DEFENSE = 1;
export const POWER = 2;

/** Four bytes of 256 values each. */
const ROW = 1024;

export class Ranking {
  /** By place. */
  readonly items: readonly number[];
  /** The places that the bot likes less than the place before. Ties lie between them. */
  readonly tieBoundaries: number;
  /** For each slot, as many of its places as it holds. A pick spends one, which counts room in a single integer. */
  readonly freeCapacity: number;
  /** All ones for a bot that pays no heed to room. */
  readonly ignoresCapacity: number;
  /** By place: the places of its slot. */
  private readonly sameSlot: Int32Array;
  /** By stat, then by byte of a set of places: their total in hundredths. */
  private readonly sums = new Float64Array(3 * ROW);

  constructor(preference: Preference, { items, slots }: GearConfig) {
    const grades = gradesOf(preference, items);
    const order = items.map((_, item) => item).sort((a, b) => grades[a] - grades[b] || a - b);
    const places = [...order.keys()];
    const placesOf = (slot: string): number[] => places.filter((place) => items[order[place]].slot === slot);

    this.items = order;
    this.tieBoundaries = setOf(places.filter((place) => grades[order[place]] > grades[order[place - 1]]));
    this.freeCapacity = setOf(Object.keys(slots).flatMap((slot) => placesOf(slot).slice(0, slots[slot].capacity)));
    this.ignoresCapacity = preference.mindsRoom ? 0 : -1;
    this.sameSlot = Int32Array.from(order, (item) => setOf(placesOf(items[item].slot)));
    order.forEach((index, place) => {
      const item = items[index];
      const bit = 1 << (place & 7);
      [hundredths(item.attack), hundredths(item.defense), powerOf(item)].forEach((own, stat) => {
        const start = stat * ROW + ((place >> 3) << 8);
        for (let at = start; at < start + bit; at++) this.sums[at + bit] = this.sums[at] + own;
      });
    });
  }

  /** The places of the slot that this place, a set of one, belongs to. */
  slotOf(place: number): number {
    return this.sameSlot[highestPlace(place)];
  }

  /** The total `ATTACK`, `DEFENSE` or `POWER` of a set of places. */
  sum(places: number, stat: number): number {
    const { sums } = this;
    const row = stat << 10;
    return (
      sums[row | (places & 255)] +
      sums[row | 256 | ((places >> 8) & 255)] +
      sums[row | 512 | ((places >> 16) & 255)] +
      sums[row | 768 | (places >>> 24)]
    );
  }
}
