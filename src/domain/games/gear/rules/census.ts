/** How often each item was taken, by which seat, and how that seat fared. */
import type { Census } from "../../../core/game.ts";
import { rounded } from "../../../core/statistics/rounding.ts";
import type { ItemRow } from "../../../engine/result.ts";
import type { GearTypes } from "./types.ts";

/** A battle's result, as seat 0 sees it. */
const WON = 0;
const TIED = 1;
const LOST = 2;

export const COUNTERS_PER_ITEM = 6;

/** Where an item's three counters for a seat start. The result is added to this. */
export function counterOf(item: number, seat: number): number {
  return item * COUNTERS_PER_ITEM + seat * 3;
}

export const census: Census<GearTypes> = {
  size: ({ items }) => items.length * COUNTERS_PER_ITEM,

  count(counters, { picks }, { winner }) {
    const result = winner === null ? TIED : winner === 0 ? WON : LOST;
    for (const { item, seat } of picks) counters[counterOf(item, seat) + result]++;
  },

  report: ({ items }, counters): { items: ItemRow[] } => ({
    items: items.map(({ name, slot }, item) => {
      const [first, second] = [0, 1].map((seat) => counters.slice(counterOf(item, seat), counterOf(item, seat) + 3));
      const taken = [first, second].map((seat) => seat[WON] + seat[TIED] + seat[LOST]);
      const dealt = taken[0] + taken[1];
      const wins = first[WON] + second[LOST];
      const draws = first[TIED] + second[TIED];
      const losses = first[LOST] + second[WON];
      const score = dealt === 0 ? null : rounded((wins + draws / 2) / dealt);
      return { item, name, slot, dealt, taken, wins, draws, losses, score };
    }),
  }),
};
