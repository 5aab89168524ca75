/** The fields and the schemas of the duel that a config describes. */
import * as v from "valibot";
import type { GameFields } from "../../../core/fields.ts";
import { isObject, list, optional, parse, type Schema, strictObject } from "../../../core/schema.ts";
import { gearEntry, itemEntries, sharedEntries, sharedFields } from "../../../formulas/config.ts";
import { mapValues, playerField, statEntries, statsSchema } from "../../../formulas/declarations.ts";
import type { Item } from "../../../formulas/gear.ts";
import { DUEL_LIMITS } from "../rules/limits.ts";
import { RESERVED } from "../rules/rules.ts";
import { type DuelConfig, FORMULAS } from "../rules/types.ts";
import { CLASSES, RULES } from "./built-in.ts";

const STATS = statsSchema(DUEL_LIMITS.stats, RESERVED);
const SHARED = sharedEntries(RESERVED, "random");

/** Without its `stats`, a config changes the built-in game, and takes from it whatever it does not give. */
function withBuiltIn(config: unknown): unknown {
  if (!isObject(config) || config.stats !== undefined) return config;
  const { strike, ...rules } = RULES;
  const options = isObject(config.options)
    ? { ...RULES.options, ...config.options }
    : (config.options ?? RULES.options);
  return { ...rules, ...(config.damage === undefined && { strike }), ...config, stats: RULES.stats, options };
}

function entriesFor(item: Schema<Item>) {
  return {
    stats: optional(
      "The stats of players and items, as fields. One is `hp`. Without it, the built-in game is played.",
      STATS,
    ),
    ...SHARED,
    ...FORMULAS,
    items: v.optional(list(item, 0, DUEL_LIMITS.items), []),
  };
}

type ConfigInput = v.InferInput<v.ObjectSchema<ReturnType<typeof entriesFor>, undefined>>;

/** What a config settles about the rest of its request. */
export interface Shape {
  readonly stats: DuelConfig["stats"];
  /** Those that need no formula to read them: the request's own, or else the built-in game's. */
  readonly options: DuelConfig["options"];
  readonly roster: readonly object[];
  readonly fields: GameFields;
  readonly config: Schema<DuelConfig, ConfigInput>;
  readonly player: v.ObjectEntries;
  readonly item: Schema<Item>;
}

/** Takes an unchecked config. Throws `InputError`. */
export function shapeOf(config: unknown): Shape {
  const given = isObject(config) ? config : {};
  const declaring = v.object({ stats: STATS, options: SHARED.options });
  const { stats, options } = parse(declaring, withBuiltIn(given), "/config");
  const itemSchema = strictObject(itemEntries(stats)) as Schema<Item>;
  const filled = (value: unknown): unknown =>
    withBuiltIn(given.stats !== undefined && isObject(value) ? { stats, ...value } : value);

  return {
    stats,
    options: given.stats === undefined ? RULES.options : options,
    roster: given.stats === undefined ? CLASSES : [{}, {}],
    fields: sharedFields({ stats, options }, "random"),
    config: v.pipe(
      v.unknown(),
      v.transform(filled),
      strictObject(entriesFor(itemSchema)) as v.GenericSchema,
    ) as Shape["config"],
    player: { ...statEntries(mapValues(stats, playerField)), gear: gearEntry },
    item: itemSchema,
  };
}
