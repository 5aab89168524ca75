/** A wearer's slots, as a search for builds sees them. */
import { cached } from "../core/cache.ts";
import { ITEMS } from "../core/lists.ts";
import type { Offer, Rack } from "../core/loadouts.ts";
import type { GearChoices, GearConfig, GearRules } from "./gear.ts";

const offersOf = cached((choices: GearChoices, rules: GearRules): readonly Offer[] =>
  rules.slots.map((_, slot) => ({
    rows: rules.fitting(choices, slot, choices.own),
    room: rules.roomIn(slot, choices.own),
    places: rules.placesOf,
    kinds: rules.kindOf,
    own: choices.own.filter((item) => rules.slotOf[item] === slot),
  })),
);

/** Where fighters draw gear, a gap would be filled by lot, so a build leaves none. */
export function gearRacks(
  { equip }: GearConfig,
  rules: GearRules,
  choicesOf: (member: number) => GearChoices,
  wearer?: Rack["wearer"],
): Rack[] {
  return rules.slots.map((_, slot) => ({
    list: ITEMS,
    isOptional: equip === "fixed",
    wearer,
    offer: (member) => offersOf(choicesOf(member), rules)[slot],
  }));
}

/** A wearer's own gear, and then what was chosen for its racks. */
export function gearWith(
  own: readonly string[] = [],
  rows: readonly (readonly number[])[],
  keyOf: (list: string, row: number) => string,
): string[] {
  const gear = [...own];
  for (const chosen of rows) for (const item of chosen) gear.push(keyOf(ITEMS, item));
  return gear;
}
