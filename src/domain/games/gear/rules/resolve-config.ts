/** The checks that span several fields of a gear request. */
import { type Problem, refuse, refuseAny } from "../../../core/errors.ts";
import { unknownName } from "../../../core/suggest.ts";
import { repeatedIds } from "../../../core/targets.ts";
import { pluralize, quoted } from "../../../core/text.ts";
import { SEATS } from "./draft.ts";
import { MAX_SEARCHED, needsSearch } from "./optimal.ts";
import type { Character, GearConfig, Item } from "./types.ts";

/** `at` is the item's place in the request. */
export function itemProblems(item: Item, { slots }: Pick<GearConfig, "slots">, at: string): Problem[] {
  if (!Object.hasOwn(slots, item.slot)) {
    return [{ pointer: `${at}/slot`, detail: unknownName("slot", item.slot, Object.keys(slots)) }];
  }
  return (["attack", "defense"] as const)
    .filter((stat) => item[stat] !== 0 && !slots[item.slot].stats.includes(stat))
    .map((stat) => ({
      pointer: `${at}/${stat}`,
      detail: `Expected 0, since the slot ${quoted(item.slot)} gives no ${stat}, but ${quoted(item.name)} has ${item[stat]}.`,
    }));
}

export function resolveConfig(config: GearConfig, players: readonly Character[]): GearConfig {
  const { items, poolSize, banned = [] } = config;
  if (banned.length > 0 && items.length - banned.length < poolSize) {
    refuse(
      "/patch/ban",
      `The bans leave ${pluralize(items.length - banned.length, "item")}, and the pool needs ${poolSize}. Add items or lower poolSize in the patch.`,
    );
  }
  const problems = [
    ...items.flatMap((item, index) => itemProblems(item, config, `/config/items/${index}`)),
    ...repeatedIds(items, "/config/items"),
  ];
  if (items.length < poolSize) {
    problems.push({
      pointer: "/config/items",
      detail: `Expected at least ${pluralize(poolSize, "item")} to fill the pool, but got ${items.length}. Add items${items.length < 2 ? "" : `, or set config.poolSize to ${items.length}`}.`,
    });
  }
  if (poolSize > MAX_SEARCHED && needsSearch(config) && players.some(({ bot }) => bot === "optimal")) {
    problems.push({
      pointer: "/config/poolSize",
      detail: `Expected at most ${MAX_SEARCHED}, the largest pool that the optimal bot can solve under minDamage or "overflow": "discard", but got ${poolSize}.`,
    });
  }
  refuseAny(problems);
  return { ...config, seatBonus: SEATS.map((seat) => config.seatBonus[seat] ?? { attack: 0, defense: 0 }) };
}
