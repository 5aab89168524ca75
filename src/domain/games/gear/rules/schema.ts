import * as v from "valibot";
import { LIMITS } from "../../../core/limits.ts";
import {
  about,
  decimal,
  dictionary,
  expected,
  integer,
  label,
  list,
  name,
  oneOf,
  strictObject,
} from "../../../core/schema.ts";
import { CATALOGUE, CLASSIC_SLOTS } from "./catalogue.ts";
import { MAX_SEARCHED } from "./optimal.ts";
import { hundredths } from "./stats.ts";
import type { GearState } from "./types.ts";

export const GEAR_LIMITS = {
  items: 1000,
  poolSize: 30,
  /** For the `optimal` bot under `minDamage` or `"overflow": "discard"`. */
  searchedPoolSize: MAX_SEARCHED,
  slots: 16,
  stat: 1_000_000,
} as const;

/** Arithmetic in a caller's program leaves dust such as 0.30000000000000004, which is not a third decimal. */
const DUST = 1e-6;

const stat = v.pipe(
  decimal(-GEAR_LIMITS.stat, GEAR_LIMITS.stat),
  v.check((value) => Math.abs(value * 100 - hundredths(value)) < DUST, expected("at most two decimals")),
  v.transform((value) => hundredths(value) / 100),
);

export const statFields = { attack: v.optional(stat, 0), defense: v.optional(stat, 0) };

export const itemSchema = strictObject({
  id: v.optional(about("A unique handle, for patches.", label(LIMITS.nameLength))),
  name: name(),
  slot: name(),
  ...statFields,
  adjective: v.optional(about("Stands for the item in a combined name. Its first word by default.", name())),
});

const slotSchema = strictObject({
  capacity: v.optional(integer(1, GEAR_LIMITS.poolSize), 1),
  stats: v.optional(list(oneOf("stat", ["attack", "defense"]), 0, 2), ["attack", "defense"]),
});

export const configSchema = strictObject({
  items: v.optional(
    about("The catalogue that pools are dealt from.", list(itemSchema, 0, GEAR_LIMITS.items)),
    CATALOGUE,
  ),
  poolSize: v.optional(about("How many items are dealt and drafted.", integer(2, GEAR_LIMITS.poolSize)), 10),
  overflow: v.optional(
    about("What a pick for a full slot does.", oneOf("overflow", ["combine", "discard"])),
    "combine",
  ),
  order: v.optional(
    about("Who picks when. Snake is 0, 1, 1, 0, 0, ...", oneOf("order", ["alternate", "snake"])),
    "alternate",
  ),
  seatBonus: v.optional(about("Stats added by seat.", list(strictObject(statFields), 0, 2)), []),
  minDamage: v.optional(about("A floor on damage taken.", v.nullable(stat)), null),
  slots: v.optional(about("Replaces the classic slots.", dictionary(slotSchema, GEAR_LIMITS.slots)), CLASSIC_SLOTS),
});

const totals = { name: v.string(), attack: v.number(), defense: v.number() };

export const stateSchema = v.object({
  pool: about("The items still to pick, as indexes into `config.items`.", v.array(v.number())),
  picks: v.array(v.object({ seat: v.number(), item: v.number(), overflow: v.boolean() })),
  players: v.array(
    v.object({
      ...totals,
      damage: about("The damage taken, if the blow is struck now.", v.number()),
      gear: v.array(v.object({ ...totals, slot: v.string() })),
    }),
  ),
}) satisfies v.GenericSchema<unknown, GearState>;
