/** The checks that span several fields of a duel's request. */
import { type Conflict, refuse, refuseAny } from "../../../core/errors.ts";
import { formatNumber } from "../../../core/text.ts";
import { configProblems, strayOptions } from "../../../formulas/config.ts";
import { takenMetricNames } from "../../../formulas/metrics.ts";
import { DUEL_LIMITS } from "../rules/limits.ts";
import { formulasOf, rulesOf } from "../rules/rules.ts";
import type { Character, DuelConfig } from "../rules/types.ts";

function conflictsOf({ strike, damage, order }: DuelConfig): Conflict[] {
  return [
    [
      strike == null && damage == null,
      "/config",
      'Expected "damage" or "strike", to say what a strike does, such as "damage": "max(1, a.atk - b.def)".',
    ],
    [
      strike != null && damage != null,
      "/config/damage",
      'Expected "damage" or "strike", but got both. Leave one out, or set it to null.',
    ],
    [
      order.wait !== undefined && (order.strikes ?? order.priority) !== undefined,
      "/config/order/wait",
      'An order with "wait" has no "strikes" or "priority".',
    ],
  ];
}

/** `stats` and `options` are those that the request declares, before any patch. */
export function resolveConfig(
  { stats, options }: Pick<DuelConfig, "stats" | "options">,
  config: DuelConfig,
  players: readonly Character[],
  opponents = 0,
): DuelConfig {
  if (JSON.stringify(config.stats) !== JSON.stringify(stats)) {
    refuse("/config/stats", 'A patch cannot declare the stats anew. Change their values with "players" and "edit".');
  }
  refuseAny(configProblems(config, conflictsOf(config)));
  const rules = rulesOf(config);
  const { canUse, gear } = rules;
  const read = formulasOf(rules).flatMap((formula) => [...formula.options]);
  refuseAny(takenMetricNames(rules.metrics));
  refuseAny(strayOptions(config, options, new Set(read)));
  const drawers = players.slice(0, players.length - opponents);
  const operations = drawers.length * config.items.length * canUse.size;
  if (operations > DUEL_LIMITS.operations) {
    const limit = formatNumber(DUEL_LIMITS.operations);
    refuse("/config/canUse", `Trying this for every player and item takes over ${limit} operations. Shorten it.`);
  }
  // This refuses a `canUse` that fails for some player and item.
  for (const player of drawers) gear.choicesOf(player).usable;
  refuseAny(players.flatMap((player, index) => gear.overfilledSlots(player, `/players/${index}/gear`)));
  return config;
}
