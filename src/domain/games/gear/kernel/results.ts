import { countersPerItem } from "../../../core/items.ts";
import { verdictOf } from "../../../core/scoresheet.ts";
import { ENDINGS } from "../rules/draft.ts";

/** `WIN`, `DRAW` or `LOSS` for seat 0's margin, without a branch that would be mispredicted. */
export function resultOf(margin: number): number {
  return +(margin <= 0) + +(margin < 0);
}

/** By result. */
export const VERDICTS = Uint8Array.of(
  verdictOf(0b01, ENDINGS.indexOf("less-damage")),
  verdictOf(0b11, ENDINGS.indexOf("tie")),
  verdictOf(0b10, ENDINGS.indexOf("less-damage")),
);

export const COUNTERS_PER_ITEM = countersPerItem(2);

/** Where an item's three counters for a seat start. Seat 0's result is added to this. */
export function counterOf(item: number, seat: number): number {
  return item * COUNTERS_PER_ITEM + seat * 3;
}
