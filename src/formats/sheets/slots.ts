/** The slots that a sheet's items go in. */
import type { SlotFields } from "../../domain/core/fields.ts";
import { unknownName } from "../../domain/core/suggest.ts";
import { formatList, printable, quoted } from "../../domain/core/text.ts";
import { someOf } from "./problems.ts";
import type { Slots } from "./types.ts";
import type { Draft } from "./values.ts";
import { bodyPartOf, slotKey } from "./vocabulary.ts";

/** The slot that a word means: by its own name, or else as the only one for that part of the body. */
function slotMeant(word: string, names: readonly string[], { aliases }: SlotFields): string | undefined {
  if (names.includes(word)) return word;
  const alike = names.filter((name) => slotKey(name) === slotKey(word));
  const part = bodyPartOf(word, aliases);
  const found = alike.length > 0 ? alike : names.filter((name) => part && bodyPartOf(name, aliases) === part);
  return found.length === 1 ? found[0] : undefined;
}

/** Each slot is named as the sheet first spells it. One that the rules already have keeps its capacity. */
export function inferSlots(words: readonly string[], given: Slots, { stats, paired }: SlotFields): Slots {
  const spellings = new Map<string, string>();
  for (const word of words) if (!spellings.has(slotKey(word))) spellings.set(slotKey(word), word);
  return Object.fromEntries(
    [...spellings].map(([key, name]) => {
      const known = Object.entries(given).find(([other]) => slotKey(other) === key);
      return [name, { capacity: known?.[1].capacity ?? (paired?.includes(key) ? 2 : 1), ...(stats && { stats }) }];
    }),
  );
}

/** Puts a row in its slot, or says why it does not fit. */
export function assignSlot(
  draft: Draft,
  columns: Readonly<Record<string, number>>,
  slots: Slots,
  fields: SlotFields,
): void {
  const { row, values, problems } = draft;
  const [names, choice] = [Object.keys(slots), { option: "inferSlots" } as const];
  const slot = slotMeant(String(values.slot), names, fields);
  if (slot === undefined) {
    problems.push({ row, column: columns.slot, detail: unknownName("slot", String(values.slot), names), choice });
    return;
  }
  values.slot = slot;
  for (const stat of fields.stats?.filter((stat) => values[stat] && !slots[slot].stats?.includes(stat)) ?? []) {
    const detail = `The slot ${quoted(slot)} gives no ${stat}, but ${quoted(String(values.name ?? ""))} has ${values[stat]}.`;
    problems.push({ row, column: columns[stat], detail, choice });
  }
}

export function slotNotes(words: readonly string[], slots: Slots, areInferred: boolean, fields: SlotFields): string[] {
  if (areInferred) {
    const chosen = Object.entries(slots).map(([name, { capacity }]) => `${printable(name)} ${capacity}`);
    const giving = fields.stats ? ` each giving ${formatList(fields.stats)},` : "";
    return [`Took the slots from the sheet,${giving} with these capacities: ${chosen.join(", ")}.`];
  }
  const renamed = words.flatMap((word) => {
    const slot = slotMeant(word, Object.keys(slots), fields);
    return slot === undefined || slotKey(slot) === slotKey(word) ? [] : [`${quoted(word)} as ${printable(slot)}`];
  });
  return renamed.length > 0 ? [`Read the slots ${someOf(renamed)}.`] : [];
}
