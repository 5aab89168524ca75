/** What a gear request may hold, and the checks that span several of its fields. */
import * as v from "valibot";
import { type Problem, refuse, refuseAny } from "../../../core/errors.ts";
import { fieldSchemas, type GameFields, rowIdentity } from "../../../core/fields.ts";
import type { Player } from "../../../core/game.ts";
import type { Marked } from "../../../core/lists.ts";
import { type Checked, dictionary, expected, list, name, oneOf, optional, strictObject } from "../../../core/schema.ts";
import { unknownName } from "../../../core/suggest.ts";
import { pluralize, quoted } from "../../../core/text.ts";
import { CATALOGUE, CLASSIC_SLOTS } from "./catalogue.ts";

/** The largest pool that is solved by search. Each further item triples the cost. */
const MAX_SEARCHED = 12;

export const GEAR_LIMITS = {
  items: 1000,
  poolSize: 30,
  /** For the `optimal` bot under `minDamage` or `"overflow": "discard"`. */
  searchedPoolSize: MAX_SEARCHED,
  slots: 16,
  tags: 16,
  stat: 1_000_000,
} as const;

/** The other words that designers' sheets have for gear's fields and slots. */
const groups = (...lines: string[]): string[][] => lines.map((line) => line.split(" "));

const ALIASES = {
  attack: groups(
    "atk att attk atck attackpower atkpower attackstrength angriff attaque ataque attacco",
    "damage dmg offense offence attackdamage",
    "power strength str",
  ),
  defense: groups(
    "defence def dfn defensepower defencepower defensestrength defencestrength verteidigung abwehr defensa defesa difesa",
    "armor armour protection",
  ),
};

/** Each line names one place on the body. The first three are the classic slots. */
const SLOT_ALIASES = groups(
  "head helmet helm hat headgear headwear headpiece cap hood crown mask",
  "hand weapon glove gauntlet shield mainhand offhand onehanded twohanded handwear " +
    "sword axe bow crossbow dagger hammer mace spear staff wand",
  "foot feet boot shoe footwear footgear sandal",
  "chest body torso armor armour bodyarmor bodyarmour chestplate",
  "leg legging pant trouser greave legwear",
  "ring finger",
  "neck amulet necklace pendant",
);

const STAT = { type: "number", default: 0, min: -GEAR_LIMITS.stat, max: GEAR_LIMITS.stat, decimals: 2 } as const;
const STATS = { attack: { ...STAT, aliases: ALIASES.attack }, defense: { ...STAT, aliases: ALIASES.defense } } as const;

const ITEM = {
  slot: { type: "text", required: true },
  ...STATS,
  adjective: {
    type: "text",
    aliases: [["adj"]],
    about: "Stands for the item in a combined name. Its first word by default.",
  },
} as const;

export const FIELDS = {
  options: {
    poolSize: {
      type: "number",
      default: 10,
      min: 2,
      max: GEAR_LIMITS.poolSize,
      integer: true,
      label: "pool size",
      about: "How many items are dealt and drafted.",
    },
    overflow: {
      type: "text",
      default: "combine",
      choices: ["combine", "discard"],
      about: "What a pick for a full slot does.",
    },
    order: {
      type: "text",
      default: "alternate",
      choices: ["alternate", "snake"],
      about: "Who picks when. Snake is 0, 1, 1, 0, 0, ...",
    },
    minDamage: { ...STAT, default: null, nullable: true, label: "minimum damage", about: "A floor on damage taken." },
  },
  player: STATS,
  lists: { items: { fields: ITEM, max: GEAR_LIMITS.items, isSparse: true, hasTags: true } },
  perSeat: { seatBonus: { label: "seat bonus", about: "Stats added by seat.", fields: STATS } },
  slots: {
    capacity: {
      type: "number",
      default: 1,
      min: 1,
      max: GEAR_LIMITS.poolSize,
      integer: true,
      about:
        'Under the rule "combine", the default, capacities limit nothing: a pick for a full slot still adds its stats.',
    },
    stats: ["attack", "defense"],
    aliases: SLOT_ALIASES,
    paired: ["hand", "foot", "ring"],
  },
} as const satisfies GameFields;

export const statFields = fieldSchemas(STATS);

const tagSchema = v.union([v.pipe(v.number(), v.finite()), name()], expected("a number or a short text"));

export const itemSchema = strictObject({
  ...rowIdentity,
  ...fieldSchemas(ITEM),
  tags: optional("Columns that the rules ignore, such as tier or price.", dictionary(tagSchema, GEAR_LIMITS.tags)),
});

const slotSchema = strictObject({
  ...fieldSchemas({ capacity: FIELDS.slots.capacity }),
  stats: v.optional(list(oneOf("stat", FIELDS.slots.stats), 0, 2), FIELDS.slots.stats),
});

const { minDamage, ...draftOptions } = fieldSchemas(FIELDS.options);

export const configSchema = strictObject({
  items: optional("The catalogue that pools are dealt from.", list(itemSchema, 0, GEAR_LIMITS.items), CATALOGUE),
  ...draftOptions,
  seatBonus: optional(FIELDS.perSeat.seatBonus.about, list(strictObject(statFields), 0, 2), []),
  minDamage,
  slots: optional("Replaces the classic slots.", dictionary(slotSchema, GEAR_LIMITS.slots), CLASSIC_SLOTS),
});

export type Item = Checked<typeof itemSchema>;
export type GearConfig = Checked<typeof configSchema> & Marked;

/** Unless picks can be wasted or damage has a floor, only the sum of stats counts, and no search is needed. */
export function needsSearch({ overflow, minDamage }: GearConfig): boolean {
  return overflow === "discard" || minDamage !== null;
}

/** `at` is the item's place in the request. */
function itemProblems(item: Item, { slots }: Pick<GearConfig, "slots">, at: string): Problem[] {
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

export function resolveConfig(config: GearConfig, players: readonly Player[]): GearConfig {
  const { items, poolSize, banned = [] } = config;
  if (banned.length > 0 && items.length - banned.length < poolSize) {
    refuse(
      "/patch/ban",
      `The bans leave ${pluralize(items.length - banned.length, "item")}, and the pool needs ${poolSize}. Add items or lower poolSize in the patch.`,
    );
  }
  const problems = items.flatMap((item, index) => itemProblems(item, config, `/config/items/${index}`));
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
  return { ...config, seatBonus: [0, 1].map((seat) => config.seatBonus[seat] ?? { attack: 0, defense: 0 }) };
}
