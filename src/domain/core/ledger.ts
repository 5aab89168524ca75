/** In a game of teams: who dealt and took what, which skills were used, and how each wave ended. */
import type { MetricValues } from "./metrics.ts";
import type { Seat } from "./outcome.ts";

export const UNITS = "units";
export const SKILLS = "skills";

export type TeamList = typeof UNITS | typeof SKILLS;

/**
 * A unit's counters for one seat. `battles` are those in which that side had it at all. `dealt` leaves out what a
 * fighter does to itself, and `healing` is what it gives, to itself too. What a status does to its holder is its giver's.
 */
export const UNIT = { battles: 0, fighters: 1, dealt: 2, taken: 3, healing: 4, falls: 5, width: 6 } as const;

/** A skill's. `damage` is what its effect took from others than its user. */
export const SKILL = { battles: 0, uses: 1, damage: 2, healing: 3, width: 4 } as const;

/** Hit points are counted in whole thousandths, so that their sums do not depend on the order of the battles. */
export const AMOUNT_UNIT = 1000;
const MAX_AMOUNT = 1e9;

/** One change of the hit points above 0, which leaves overkill out. */
export function ledgerAmount(change: number): number {
  return Math.round(Math.min(change, MAX_AMOUNT) * AMOUNT_UNIT);
}

export class Ledger {
  /** Each seat's units, and then each seat's skills. A kernel adds to these. */
  readonly counts: Float64Array;

  constructor(
    private readonly units: number,
    private readonly skills: number,
    /** A kernel calls it for each wave that a battle of the sheet reached, against an opponent that has waves. */
    readonly endWave?: (battle: number, wave: number, isCleared: boolean, metrics: MetricValues) => void,
  ) {
    this.counts = new Float64Array(2 * (units * UNIT.width + skills * SKILL.width));
  }

  /** Where its counters begin. */
  unit(seat: Seat, unit: number): number {
    return (seat * this.units + unit) * UNIT.width;
  }

  skill(seat: Seat, skill: number): number {
    return 2 * this.units * UNIT.width + (seat * this.skills + skill) * SKILL.width;
  }

  /** The rows of a list that this seat has had. */
  fielded(list: TeamList, seat: Seat): number[] {
    const rows: number[] = [];
    for (let row = 0; row < (list === UNITS ? this.units : this.skills); row++) {
      if (this.counts[list === UNITS ? this.unit(seat, row) : this.skill(seat, row)] > 0) rows.push(row);
    }
    return rows;
  }
}
