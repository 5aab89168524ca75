/** The blow that ends a battle, in hundredths, and its result, for code that drafts without the readable rules. */
import type { TournamentSetup } from "../../../core/game.ts";
import { countersPerItem } from "../../../core/items.ts";
import { verdictOf } from "../../../core/scoresheet.ts";
import { ENDINGS } from "../rules/draft.ts";
import { floorOf, hundredths } from "../rules/stats.ts";
import type { GearTypes } from "../rules/types.ts";

/** By `entrant * 4 + seat * 2`: attack, then defense, with the seat's bonus. */
export function basesOf({ config, entrants }: TournamentSetup<GearTypes>): Float64Array {
  return Float64Array.from(
    entrants.flatMap(({ attack, defense }) =>
      config.seatBonus.flatMap((bonus) => [attack + bonus.attack, defense + bonus.defense].map(hundredths)),
    ),
  );
}

export class Blows {
  private readonly bases: Float64Array;
  private readonly floor: number;

  constructor(setup: TournamentSetup<GearTypes>) {
    this.bases = basesOf(setup);
    this.floor = floorOf(setup.config);
  }

  /** Seat 0's margin, given what the gear adds to the damage that it deals and to the damage that it takes. */
  margin(first: number, second: number, dealt: number, taken: number): number {
    const { bases, floor } = this;
    const dealtInAll = bases[first << 2] - bases[(second << 2) | 3] + dealt;
    const takenInAll = bases[(second << 2) | 2] - bases[(first << 2) | 1] + taken;
    return Math.max(dealtInAll, floor) - Math.max(takenInAll, floor);
  }
}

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
