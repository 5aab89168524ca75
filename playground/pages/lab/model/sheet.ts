/** Ties a list's rows to the designer's own file, so that edits go back into the cells they came from. */
import { toCsv } from "../../../../src/formats/csv.ts";
import {
  type Cell,
  entryEdits,
  type Reading,
  readItems,
  readPlayers,
  type Slots,
} from "../../../../src/formats/sheets/index.ts";
import { type Draft, inPlay, type ListName, type Row, type SheetUse } from "./draft.ts";
import { entryFields, type Game } from "./forms.ts";
import { difference, merged, type Values } from "./values.ts";

const readings = new WeakMap<SheetUse, Reading>();

function read(game: Game, list: ListName, { bytes, options, slots, fixes }: SheetUse): Reading {
  const open = (file: Uint8Array): Reading =>
    list === "items" ? readItems(file, game, { ...options, slots: slots as Slots }) : readPlayers(file, game, options);
  const original = open(bytes);
  return fixes.length > 0 && original.sheet ? open(original.sheet.edited(fixes)) : original;
}

export function readingOf(game: Game, draft: Draft, list: ListName): Reading | undefined {
  const { sheet } = draft[list];
  if (sheet && !readings.has(sheet)) readings.set(sheet, read(game, list, sheet));
  return sheet && readings.get(sheet);
}

/** Gives the game the slots that were taken from its sheet. Those it took before keep the designer's edits. */
function withInferred(draft: Draft, slots: Values, again: boolean): Draft {
  const update = (rules: Values): Values => {
    const edited = new Map(Object.entries(again ? (rules.slots as Values) : {}));
    const entries = Object.entries(slots).map(([name, slot]) => [name, edited.get(name) ?? slot]);
    return { ...rules, slots: Object.fromEntries(entries) };
  };
  return { ...draft, rules: { now: update(draft.rules.now), was: update(draft.rules.was) } };
}

/** Gives the game back the slots that it had before it took its sheet's. */
function withoutInferred(draft: Draft, list: ListName): Draft {
  const { sheet } = draft[list];
  if (!sheet?.options.inferSlots) return draft;
  const { slots } = sheet;
  return { ...draft, rules: { now: { ...draft.rules.now, slots }, was: { ...draft.rules.was, slots } } };
}

/** Reads the sheet again in another way. Each row keeps the edits that were made to it. */
export function reread(game: Game, draft: Draft, list: ListName, sheet: SheetUse): Draft {
  const inferredBefore = draft[list].sheet?.options.inferSlots === true;
  const ready = sheet.options.inferSlots ? draft : withoutInferred(draft, list);
  const reading = read(game, list, sheet);
  const { rows: old } = draft[list];
  const earlier = new Map([...sheet.aside, ...old.filter(({ read }) => read)].map((row) => [row.key, row]));
  const rows = reading.sources.map((key, index): Row => {
    const entry = reading.entries[index] as Values;
    const row = earlier.get(key);
    earlier.delete(key);
    const carried = (values: Values): Values => merged(entry, difference(row?.read ?? {}, values));
    return row
      ? { ...row, read: entry, now: carried(row.now), was: row.was && carried(row.was) }
      : { key, read: entry, now: entry, was: entry };
  });
  const use = { ...sheet, aside: [...earlier.values()] };
  readings.set(use, reading);
  const next = { ...ready, [list]: { sheet: use, rows: [...rows, ...old.filter(({ read }) => !read)] } };
  return reading.slots ? withInferred(next, reading.slots, inferredBefore) : next;
}

/** Starts the list afresh from a file, or from another of its tabs. */
export function withSheet(
  game: Game,
  draft: Draft,
  list: ListName,
  file: Pick<SheetUse, "name" | "bytes" | "options">,
): Draft {
  const bare = withoutInferred(draft, list);
  const sheet = { ...file, slots: bare.rules.now.slots, fixes: [], aside: [] };
  return reread(game, { ...bare, [list]: { rows: [] } }, list, sheet);
}

/** A sheet that could not be read is tried again when the slots are edited. */
export function withEditedSlots(game: Game, before: Draft, draft: Draft): Draft {
  const { sheet } = draft.items;
  const { slots } = draft.rules.now;
  const mayHelp = sheet && sheet === before.items.sheet && slots !== before.rules.now.slots;
  return mayHelp && readingOf(game, draft, "items")?.problems.length
    ? reread(game, draft, "items", { ...sheet, slots })
    : draft;
}

function freshCsv(game: Game, draft: Draft, list: ListName): string {
  const entries = inPlay(draft[list]).map(({ now }) => now);
  const columns = entryFields(game, list, draft.rules.now)
    .map(({ key }) => key)
    .filter((key) => entries.some((entry) => key in entry));
  const rows = entries.map((entry) => columns.map((key) => (entry[key] as Cell | undefined) ?? null));
  return toCsv({ columns, rows });
}

/** The designer's file with only the edited cells changed, or a new CSV where there was no file. */
export function fileOf(game: Game, draft: Draft, list: ListName): { name: string; content: string | Uint8Array } {
  const { sheet, rows } = draft[list];
  const reading = readingOf(game, draft, list);
  if (!sheet || !reading?.sheet) return { name: `${list}.csv`, content: freshCsv(game, draft, list) };
  const sourced = [...rows, ...sheet.aside].filter(({ read }) => read);
  const cells = (values: Values) =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, (value ?? "") as Cell]));
  const changes = [
    ...sourced.map(({ read = {}, now }, entry) => ({ entry, fields: cells(difference(read, now)) })),
    ...rows.filter(({ read, out }) => !read && !out).map(({ now }) => ({ entry: null, fields: cells(now) })),
  ];
  // Rows that a filter now hides are written back too.
  const whole = { ...reading, sources: sourced.map(({ key }) => key), entries: sourced.map(({ read = {} }) => read) };
  return { name: sheet.name, content: reading.sheet.edited(entryEdits(whole, changes)) };
}
