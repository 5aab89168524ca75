/** The bots that pick by a fixed order of preference. The rules, the kernel and the transcript all read this table. */
import type { Seat } from "../../../core/outcome.ts";
import { placesLeft } from "./draft.ts";
import { hundredths, powerOf } from "./stats.ts";
import type { GearConfig, GearState, Stats } from "./types.ts";

interface Criterion {
  readonly name: string;
  measure(item: Stats): number;
}

export interface Preference {
  readonly about: string;
  /** Whether it first keeps to the slots it has room in. */
  readonly mindsRoom: boolean;
  /** Each keeps the items that measure highest. */
  readonly criteria: readonly Criterion[];
}

const ATTACK: Criterion = { name: "highest attack", measure: ({ attack }) => hundredths(attack) };
const DEFENSE: Criterion = { name: "highest defense", measure: ({ defense }) => hundredths(defense) };
const POWER: Criterion = { name: "highest attack + defense", measure: powerOf };

export const PREFERENCES: Readonly<Record<string, Preference>> = {
  classic: {
    about: "Keeps to slots with room, then takes the highest attack, then the highest defense.",
    mindsRoom: true,
    criteria: [ATTACK, DEFENSE],
  },
  random: { about: "Takes any item in the pool.", mindsRoom: false, criteria: [] },
  power: {
    about: "Keeps to slots with room, then takes the highest attack + defense.",
    mindsRoom: true,
    criteria: [POWER],
  },
  defensive: {
    about: "Keeps to slots with room, then takes the highest defense, then the highest attack.",
    mindsRoom: true,
    criteria: [DEFENSE, ATTACK],
  },
};

export function hasPreference(bot: string | null): boolean {
  return bot !== null && Object.hasOwn(PREFERENCES, bot);
}

export interface Shortlist {
  /** The items left for chance to choose among, in catalogue order. */
  readonly items: readonly number[];
  /** The rule that decides the pick. */
  readonly rule: string;
}

export function shortlist(
  preference: Preference,
  config: GearConfig,
  { pool, picks }: GearState,
  seat: Seat,
): Shortlist {
  if (pool.length === 1) return { items: pool, rule: "the last item" };

  const fits = (item: number): boolean => placesLeft(config, picks, seat, config.items[item].slot) > 0;
  const fitting = preference.mindsRoom ? pool.filter(fits) : [];
  if (fitting.length === 1) return { items: fitting, rule: "the only item that fits" };

  let items = fitting.length > 0 ? fitting : pool;
  for (const { name, measure } of preference.criteria) {
    const highest = Math.max(...items.map((item) => measure(config.items[item])));
    items = items.filter((item) => measure(config.items[item]) === highest);
    if (items.length === 1) return { items, rule: name };
  }
  return { items, rule: `at random among ${items.length}` };
}

/** Why a seat took `item`. It asks the position alone, so a supplied move reads like the same move computed. */
export function reasonFor(bot: string | null, config: GearConfig, state: GearState, seat: Seat, item: number): string {
  if (!hasPreference(bot)) return "own choice";
  const { items, rule } = shortlist(PREFERENCES[String(bot)], config, state, seat);
  return items.includes(item) ? rule : "own choice";
}

/** By item: 0 for the ones that a bot likes best, 1 for the next best, and so on. */
export function gradesOf({ criteria }: Preference, items: readonly Stats[]): number[] {
  const measures = items.map((item) => criteria.map(({ measure }) => measure(item)));
  const compare = (a: number, b: number): number =>
    measures[a].reduce((order, measure, criterion) => order || measures[b][criterion] - measure, 0);
  const order = items.map((_, item) => item).sort(compare);
  const grades = items.map(() => 0);
  order.forEach((item, rank) => {
    if (rank > 0) grades[item] = grades[order[rank - 1]] + Math.sign(compare(item, order[rank - 1]));
  });
  return grades;
}
