/** A tournament's bots and slots as tables of numbers, which both ways of drafting read. */
import type { TournamentSetup } from "../../../core/game.ts";
import { gradesOf, hasPreference, PREFERENCES } from "../rules/preferences.ts";
import type { GearTypes } from "../rules/types.ts";

interface Taste {
  /** By item: 0 for those that the bot likes least, 1 for the next, and so on. */
  readonly likings: readonly number[];
  readonly mindsRoom: boolean;
  /**
   * Whether ties are counted off by place in the pool, and not in catalogue order. The two differ only for an item's
   * stand-in. The random bot must do so, or a stand-in would go to another seat by how the sheet is sorted. Beside a bot
   * that searches, all do.
   */
  readonly keepsPlaces: boolean;
}

export class Tastes {
  /** One for each bot with a preference. */
  readonly bots: readonly Taste[];
  /** By entrant: an index into `bots`, or -1 for a bot that searches. */
  readonly botOf: Int8Array;
  readonly coverAll: boolean;
  /** By item. */
  readonly slotOf: readonly number[];
  /** By slot. */
  readonly capacities: readonly number[];

  constructor({ config: { items, slots }, entrants }: TournamentSetup<GearTypes>) {
    const names = [...new Set(entrants.map(({ bot }) => bot))].filter(hasPreference);
    this.botOf = Int8Array.from(entrants, ({ bot }) => names.indexOf(bot));
    this.coverAll = !this.botOf.includes(-1);
    this.bots = names.map((name) => {
      const preference = PREFERENCES[String(name)];
      const grades = gradesOf(preference, items);
      const worst = Math.max(...grades);
      return {
        likings: grades.map((grade) => worst - grade),
        mindsRoom: preference.mindsRoom,
        keepsPlaces: preference.criteria.length === 0 || !this.coverAll,
      };
    });
    const slotNames = Object.keys(slots);
    this.slotOf = items.map(({ slot }) => slotNames.indexOf(slot));
    this.capacities = slotNames.map((name) => slots[name].capacity);
  }

  coverTable(first: number, second: number): boolean {
    return (this.botOf[first] | this.botOf[second]) >= 0;
  }
}
