/** A sheet of gear items, and the slots that they go in. */
import { unknownName } from "../../domain/core/suggest.ts";
import { printable, quoted } from "../../domain/core/text.ts";
import { CLASSIC_SLOTS } from "../../domain/games/gear/rules/catalogue.ts";
import { GEAR_LIMITS, itemSchema } from "../../domain/games/gear/rules/schema.ts";
import type { GearConfig, Item, Slot, Stat } from "../../domain/games/gear/rules/types.ts";
import { fieldsOf, type Kind } from "./kind.ts";
import { someOf } from "./problems.ts";
import { type Drafted, draft, finish } from "./read.ts";
import { KEY_HEADER } from "./records.ts";
import type { Reading, SheetOptions } from "./types.ts";
import { bodyPartOf, keyOf, slotKey } from "./vocabulary.ts";

type Slots = GearConfig["slots"];

export interface ItemOptions extends SheetOptions {
  /** The slots that the items must fit. The classic ones when missing. */
  readonly slots?: Slots;
}

interface ItemReading extends Reading<Item> {
  /** Under `inferSlots`, the sheet's own. */
  readonly slots?: Slots;
}

const ITEMS: Kind = {
  noun: "item",
  fields: fieldsOf(itemSchema.entries),
  most: GEAR_LIMITS.items,
  nameWords: [["item", "items"], ["gear", "equipment"], [keyOf(KEY_HEADER)]],
  otherTabs: /(?:^|\.)(?:players?|characters?|heroes|entrants|enemies|monsters)$/i,
  telling: 3,
};

export const ITEM_FIELDS: readonly string[] = ITEMS.fields.map(({ name }) => name);

const STATS: readonly Stat[] = ["attack", "defense"];

/** The slots that hold two items when nothing says otherwise. */
const PAIRED = ["hand", "foot", "ring"];

/** The slot that a word means: by its own name, or else as the only one for that part of the body. */
function slotMeant(word: string, names: readonly string[]): string | undefined {
  if (names.includes(word)) return word;
  const key = slotKey(word);
  const alike = names.filter((name) => slotKey(name) === key);
  const part = bodyPartOf(word);
  const found = alike.length > 0 ? alike : names.filter((name) => part !== undefined && bodyPartOf(name) === part);
  return found.length === 1 ? found[0] : undefined;
}

function slotWords({ drafts }: Drafted): string[] {
  return [...new Set(drafts.flatMap(({ values }) => ("slot" in values ? [String(values.slot)] : [])))];
}

/** Each slot is named as the sheet first spells it. One that the rules already have keeps its capacity. */
function inferred(words: readonly string[], given: Slots): Slots {
  const spellings = new Map<string, string>();
  for (const word of words) if (!spellings.has(slotKey(word))) spellings.set(slotKey(word), word);
  return Object.fromEntries(
    [...spellings].map(([key, name]): [string, Slot] => {
      const known = Object.entries(given).find(([other]) => slotKey(other) === key);
      return [name, { capacity: known?.[1].capacity ?? (PAIRED.includes(key) ? 2 : 1), stats: STATS }];
    }),
  );
}

/** Puts each row in its slot, or says why it does not fit. */
function assignSlots({ drafts, columns }: Drafted, slots: Slots): void {
  const names = Object.keys(slots);
  const choice = { option: "inferSlots" } as const;
  for (const { row, values, problems } of drafts.filter((draft) => "slot" in draft.values)) {
    const slot = slotMeant(String(values.slot), names);
    if (slot === undefined) {
      problems.push({ row, column: columns.slot, detail: unknownName("slot", String(values.slot), names), choice });
      continue;
    }
    values.slot = slot;
    for (const stat of STATS.filter((stat) => values[stat] && !slots[slot].stats.includes(stat))) {
      const detail = `The slot ${quoted(slot)} gives no ${stat}, but ${quoted(String(values.name ?? ""))} has ${values[stat]}.`;
      problems.push({ row, column: columns[stat], detail, choice });
    }
  }
}

function slotNotes(words: readonly string[], slots: Slots, areInferred: boolean): string[] {
  if (areInferred) {
    const chosen = Object.entries(slots).map(([name, { capacity }]) => `${printable(name)} ${capacity}`);
    return [
      `Took the slots from the sheet, each giving attack and defense, with these capacities: ${chosen.join(", ")}.`,
    ];
  }
  const renamed = words.flatMap((word) => {
    const slot = slotMeant(word, Object.keys(slots));
    return slot === undefined || slotKey(slot) === slotKey(word) ? [] : [`${quoted(word)} as ${printable(slot)}`];
  });
  return renamed.length > 0 ? [`Read the slots ${someOf(renamed)}.`] : [];
}

export function readItems(bytes: Uint8Array, options: ItemOptions = {}): ItemReading {
  const { slots: given = CLASSIC_SLOTS, inferSlots = false } = options;
  const drafted = draft(bytes, ITEMS, options);
  const words = slotWords(drafted);
  if (words.length === 0) return finish(drafted, itemSchema);

  const slots = inferSlots ? inferred(words, given) : given;
  const names = Object.keys(slots);
  if (names.length > GEAR_LIMITS.slots) {
    const detail = `The sheet has ${names.length} slots, and the limit is ${GEAR_LIMITS.slots}: ${someOf(names.map(quoted))}.`;
    return finish({ ...drafted, problems: [{ detail }] }, itemSchema);
  }
  assignSlots(drafted, slots);
  const reading = finish({ ...drafted, notes: [...drafted.notes, ...slotNotes(words, slots, inferSlots)] }, itemSchema);
  return inferSlots ? { ...reading, slots } : reading;
}
