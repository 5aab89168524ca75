/** What every game with items shares: where they are kept, and how their use is counted. */
import { ITEMS, type Marked, type Named, rowsInPlay } from "./lists.ts";
import type { Gauge } from "./metrics.ts";
import type { Outcome, Seat } from "./outcome.ts";
import { Purpose, type Stream } from "./random.ts";
import { DRAW, LOSS, pointAt, WIN } from "./tally.ts";

export interface ItemBase extends Named {
  readonly slot?: string;
}

export interface ItemConfig<Item extends ItemBase = ItemBase> extends Marked {
  readonly items: readonly Item[];
}

/** The indexes of the items that are not banned. */
export function itemsInPlay(config: ItemConfig): number[] {
  return rowsInPlay(config, ITEMS);
}

export function withBan<Config extends ItemConfig>(config: Config, item: number): Config {
  return { ...config, banned: [...(config.banned ?? []), item].sort((a, b) => a - b) };
}

/** An item has three counters for each seat. Only between two seats is a draw a fixed share, so elsewhere its points follow them. */
export function countersPerItem(seats: number): number {
  return seats === 2 ? 6 : 3 * seats + 1;
}

/** `result` is `WIN`, `DRAW` or `LOSS` for the seat. Stored tallies have two seats' results as seat 0 sees them. */
export function itemCounter(item: number, seat: Seat, result: number, seats: number): number {
  return item * countersPerItem(seats) + seat * 3 + (seats === 2 && seat === 1 ? 2 - result : result);
}

/** Adds a battle to the item counts. `used` is by seat. */
export function countItems(
  counts: Float64Array | Int32Array,
  used: readonly (readonly number[])[],
  { shares }: Outcome,
): void {
  const seats = shares.length;
  used.forEach((items, seat) => {
    const result = shares[seat] === 1 ? WIN : shares[seat] > 0 ? DRAW : LOSS;
    for (const item of new Set(items)) {
      counts[itemCounter(item, seat, result, seats)]++;
      if (seats !== 2) counts[(item + 1) * countersPerItem(seats) - 1] += Math.round(shares[seat] * pointAt(seats));
    }
  });
}

export interface EffectLog {
  /** Reads the request's `measure`, where that is neither the score nor the margin. */
  readonly gauge: Gauge | null;
  /** What having the item added for its holder: score, in parts of `effectUnit`, hundredths of margin, and by the gauge. */
  add(item: number, score: number, margin: number, value?: number): void;
}

/** How many parts of an effect make a whole point. */
export function effectUnit(seats: number): number {
  return seats === 2 ? 2 : pointAt(seats);
}

/** The step of the effects stream that chooses the entrants. A game's measurer has the steps above it. */
export const SEATING_STEP = 0;

/** Draws the table at which a round's effects are measured, from a stream that has entered the round. */
export function drawSeating(lots: Stream, entrants: number, seating: Int32Array, opponents = 0): void {
  seating[0] = lots.open(Purpose.effects, SEATING_STEP).below(entrants - opponents);
  for (let seat = 1; seat < seating.length; seat++) {
    if (opponents > 0) seating[seat] = entrants - opponents + lots.below(opponents);
    else seating[seat] = entrants === 1 ? 0 : (seating[seat - 1] + 1 + lots.below(entrants - 1)) % entrants;
  }
}
