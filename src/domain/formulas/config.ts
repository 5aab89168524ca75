/** The fields that every game of formulas has in its config, and the checks that span several of them. */
import * as v from "valibot";
import { type Conflict, type Problem, pointerTo, problemsIn } from "../core/errors.ts";
import { type Fields, type GameFields, rowIdentity } from "../core/fields.ts";
import { LIMITS } from "../core/limits.ts";
import { ITEMS } from "../core/lists.ts";
import { dictionary, integer, label, list, name, oneOf, optional, strictObject } from "../core/schema.ts";
import { unknownName } from "../core/suggest.ts";
import { formatNumber, quoted } from "../core/text.ts";
import {
  formula,
  itemField,
  mapValues,
  optionsSchema,
  playerField,
  statEntries,
  tablesSchema,
} from "./declarations.ts";
import type { GearConfig, Item } from "./gear.ts";
import { FORMULA_LIMITS } from "./limits.ts";
import type { Reserved } from "./names.ts";
import { SLOT_ALIASES, withSynonyms } from "./synonyms.ts";
import type { Declarations } from "./vocabulary.ts";

const CAPACITY = { type: "number", default: 1, min: 1, max: FORMULA_LIMITS.capacity, integer: true } as const;

const OPTIONS = {
  maxTurns: {
    type: "number",
    default: 200,
    min: 1,
    max: FORMULA_LIMITS.maxTurns,
    integer: true,
    about: "After this many turns, a fight is a timeout.",
  },
  equip: {
    type: "text",
    choices: ["random", "fixed"],
    about: "Whether fighters draw items beside their own gear.",
  },
} as const satisfies Fields;

const ITEM_FIELDS = {
  slot: { type: "text", required: true },
  places: { ...CAPACITY, aliases: [["hands"]], about: "How much of its slot it fills, as for a two-handed axe." },
  onlyOne: { type: "text", about: "Nobody draws two items of a slot that have the same word here, such as shield." },
  adjective: { type: "text" },
} as const satisfies Fields;

export const forSheets = (stats: Fields): Fields => mapValues(stats, (field, stat) => withSynonyms(stat, field));

/** `equip` is the game's default for that option. */
export function sharedFields(
  { stats, options }: Omit<Declarations, "tables">,
  equip: GearConfig["equip"],
): GameFields & Required<Pick<GameFields, "lists">> {
  const declared = mapValues(options, (option) => ({ ...playerField(option), within: "options" }));
  const item = { ...ITEM_FIELDS, ...forSheets(mapValues(stats, itemField)) };
  return {
    options: { ...OPTIONS, equip: { ...OPTIONS.equip, default: equip }, ...declared },
    player: forSheets(mapValues(stats, playerField)),
    references: { gear: ITEMS },
    lists: { items: { fields: item, max: FORMULA_LIMITS.items, isSparse: true } },
    tables: true,
    slots: { capacity: CAPACITY, aliases: SLOT_ALIASES },
  };
}

export function sharedEntries(reserved: Reserved, equip: GearConfig["equip"]) {
  const slot = strictObject({ capacity: v.optional(integer(1, CAPACITY.max), 1) });
  return {
    options: optional("Named numbers that formulas read.", optionsSchema(reserved), {}),
    tables: optional("Read as `chart[a.element][b.element]`.", tablesSchema(reserved), {}),
    maxTurns: optional(OPTIONS.maxTurns.about, integer(1, OPTIONS.maxTurns.max), OPTIONS.maxTurns.default),
    slots: optional("A slot that is not listed holds 1.", dictionary(slot, FORMULA_LIMITS.slots), {}),
    equip: optional(OPTIONS.equip.about, oneOf("way to equip", OPTIONS.equip.choices), equip),
    canUse: optional("Whether `a`, before its gear, may draw `item`.", formula, true),
  };
}

export function itemEntries(stats: Declarations["stats"]) {
  return {
    ...rowIdentity,
    slot: name(),
    places: optional(ITEM_FIELDS.places.about, integer(1, CAPACITY.max)),
    onlyOne: optional(ITEM_FIELDS.onlyOne.about, name()),
    adjective: v.optional(name()),
    ...statEntries(mapValues(stats, itemField)),
  };
}

export const gearEntry = optional(
  "Items that it always wears, by id or name.",
  list(label(LIMITS.nameLength), 0, FORMULA_LIMITS.slots * CAPACITY.max),
);

/** `at` is the item's place in the request. */
function itemProblems({ slot, places = 1 }: Item, { slots }: GearConfig, at: string): Problem[] {
  const capacity = Object.hasOwn(slots, slot) ? slots[slot].capacity : 1;
  if (places <= capacity) return [];
  const detail = `The item takes ${places} places, but the slot ${quoted(slot)} holds ${capacity}. Raise its capacity in "slots".`;
  return [{ pointer: `${at}/places`, detail }];
}

export function configProblems(config: Declarations & GearConfig, own: readonly Conflict[]): Problem[] {
  const { options, tables, items, slots } = config;
  const slotCount = new Set([...Object.keys(slots), ...items.map(({ slot }) => slot)]).size;
  const conflicts: Conflict[] = [
    ...own,
    [
      slotCount > FORMULA_LIMITS.slots,
      "/config/items",
      `Expected at most ${FORMULA_LIMITS.slots} slots, but the items name ${formatNumber(slotCount)}.`,
    ],
    ...Object.keys(tables).map(
      (name): Conflict => [
        Object.hasOwn(options, name),
        pointerTo("config", "tables", name),
        `${quoted(name)} is an option too. Choose another name.`,
      ],
    ),
  ];
  return [
    ...problemsIn(conflicts),
    ...items.flatMap((item, index) => itemProblems(item, config, `/config/items/${index}`)),
  ];
}

/** A patch, or a change to the built-in game, may bring a new option. One that no formula reads is a slip. */
export function strayOptions({ options }: Declarations, declared: object, read: ReadonlySet<string>): Problem[] {
  return Object.keys(options)
    .filter((name) => !Object.hasOwn(declared, name) && !read.has(name))
    .map((name) => ({
      pointer: pointerTo("config", "options", name),
      detail: unknownName("option", name, Object.keys(declared)),
    }));
}
