/** A patch's edits, bans and additions. */

import { pointerTo, refuse, refuseAny } from "../../../core/errors.ts";
import { parse } from "../../../core/schema.ts";
import { targetOf } from "../../../core/targets.ts";
import { formatNumber, pluralize } from "../../../core/text.ts";
import type { Patch } from "../../../lab/request.ts";
import { itemProblems } from "../rules/resolve-config.ts";
import { GEAR_LIMITS, itemSchema } from "../rules/schema.ts";
import type { GearConfig, Item } from "../rules/types.ts";

export function amend(config: GearConfig, { edit = {}, ban = [], add = [] }: Patch): GearConfig {
  function checked(fields: object, at: string): Item {
    const item = parse(itemSchema, fields, at);
    refuseAny(itemProblems(item, config.slots, at));
    return item;
  }

  const items = [...config.items];
  for (const [key, changes] of Object.entries(edit)) {
    const at = pointerTo("patch", "edit", key);
    const item = targetOf("item", config.items, key, at);
    items[item] = checked({ ...items[item], ...changes }, at);
  }
  items.push(...add.map((fields, index) => checked(fields, `/patch/add/${index}`)));
  if (items.length > GEAR_LIMITS.items) {
    refuse(
      "/patch/add",
      `Expected at most ${formatNumber(GEAR_LIMITS.items)} items in all, but got ${formatNumber(items.length)}.`,
    );
  }

  const targets = ban.map((key, index) => targetOf("item", config.items, key, `/patch/ban/${index}`));
  const banned = [...new Set(targets)].sort((a, b) => a - b);
  if (banned.length > 0 && items.length - banned.length < config.poolSize) {
    refuse(
      "/patch/ban",
      `The bans leave ${pluralize(items.length - banned.length, "item")}, and the pool needs ${config.poolSize}. Add items or lower poolSize in the patch.`,
    );
  }
  return { ...config, items, ...(add.length > 0 && { added: add.length }), ...(banned.length > 0 && { banned }) };
}
