/** The blow that ends a battle, in hundredths, for code that drafts without the readable rules. */
import type { Field } from "../../../game.ts";
import { hundredths } from "../stats.ts";
import type { GearShape } from "../types.ts";

export class Blows {
  /** By `entrant * 4 + seat * 2`: attack, then defense, with the seat's bonus. */
  private readonly bases: Float64Array;
  private readonly floor: number;

  constructor({ config, entrants }: Field<GearShape>) {
    this.bases = new Float64Array(entrants.length * 4);
    entrants.forEach(({ attack, defense }, entrant) => {
      const own = config.seatBonus.flatMap((bonus) => [attack + bonus.attack, defense + bonus.defense]);
      this.bases.set(own.map(hundredths), entrant * 4);
    });
    this.floor = config.minDamage === null ? Number.NEGATIVE_INFINITY : hundredths(config.minDamage);
  }

  /** Seat 0's margin, given what the gear adds to the damage that it deals and to the damage that it takes. */
  margin(first: number, second: number, dealt: number, taken: number): number {
    const { bases, floor } = this;
    const dealtInAll = bases[first << 2] - bases[(second << 2) | 3] + dealt;
    const takenInAll = bases[(second << 2) | 2] - bases[(first << 2) | 1] + taken;
    return Math.max(dealtInAll, floor) - Math.max(takenInAll, floor);
  }
}
