/** A list of entries joined from several files and tabs, and edits back into the file that each came from. */
import { quoted } from "../../domain/core/text.ts";
import type { GameDescription } from "../../domain/description.ts";
import { OPERATOR } from "./body.ts";
import { columnNamed } from "./columns.ts";
import type { RowEdit } from "./entry-edits.ts";
import { type Kind, kindOf } from "./kind.ts";
import { explainProblems, SheetError, someOf } from "./problems.ts";
import { readSheet } from "./read.ts";
import { hasOpenSlots } from "./slots.ts";
import type { Cell, Entry, Reading, SheetFile, SheetOptions, Slots } from "./types.ts";
import { bodyPartOf, slotKey } from "./vocabulary.ts";

/** One table of a file, with the options that read it. */
export interface Source extends SheetFile {
  readonly options: SheetOptions;
  readonly reading: Reading;
  readonly kind: Kind;
  /** Reads another version of the file in the same way. */
  read(bytes: Uint8Array): Reading;
}

export interface List {
  readonly sources: readonly Source[];
  readonly entries: readonly Entry[];
  /** The config's new `slots`, where they are taken from the sheets. */
  readonly slots?: Slots;
}

export function withOptions<File extends SheetFile>(file: File, options: SheetOptions): File {
  return { ...file, options: { ...file.options, ...options } };
}

export function isSameFile({ bytes }: SheetFile, other: SheetFile): boolean {
  return bytes.length === other.bytes.length && bytes.every((byte, at) => byte === other.bytes[at]);
}

/** All that rows answer to. */
export function keysIn(rows: readonly Entry[]): string[] {
  return rows.flatMap((row) => [row?.id, row?.name]).filter((key) => typeof key === "string");
}

export const namesOf = (rows: readonly Entry[]): string =>
  someOf(rows.map(({ name }) => (name ? quoted(name) : "one with no name")));

/** The file's name without its folder, and the tab where the file has several. */
export function sourceName({ name, reading: { tabs, sheet } }: Source): string {
  return name.replace(/^.*[/\\]/, "") + (tabs.length > 1 && sheet ? `, ${sheet.tab}` : "");
}

/** Throws a `SheetError` that lists every problem of these sheets, under the name of its file. */
export function refuseProblems(sources: readonly Source[]): void {
  const faulty = sources.filter(({ reading }) => reading.problems.length > 0);
  const lines = faulty.flatMap(({ name, reading, options, isFound }) => {
    const isTab = sources.filter((other) => other.name === name).length > 1 && options.sheet && reading.sheet?.tab;
    const aim = sources.length > 1 ? `${isTab || name.replace(/^.*[/\\]/, "")}:` : "";
    const explained = explainProblems(reading, aim, isFound && sources.length > 1);
    return [`${name}${isTab ? `, ${isTab}` : ""}:`, ...explained.map((line) => `  ${line}`)];
  });
  if (lines.length > 0) throw new SheetError(lines.join("\n"));
}

export function notesOf(sources: readonly Source[]): string[] {
  return sources.flatMap((source) => source.reading.notes.map((note) => `${sourceName(source)}: ${note}`));
}

function readSource(file: SheetFile, list: string, game: GameDescription, slots?: Slots): Source {
  const options = { name: file.name, ...file.options };
  const kind = kindOf(game, list, options.slots ?? slots);
  const read = (bytes: Uint8Array): Reading => readSheet(bytes, kind, options);
  return { ...file, options, kind, reading: read(file.bytes), read };
}

/** Of some answers by header or for a header, those that are for the sheet with `own` headers, or for none of `all`. */
export function ownAnswers(
  { column = {}, where = {}, ...options }: SheetOptions,
  own: readonly string[],
  all?: readonly (readonly string[])[],
): SheetOptions {
  const isOwn = (header: string): boolean => {
    const has = (some: readonly string[]): boolean =>
      typeof columnNamed(some, header.replace(OPERATOR, "")) === "number";
    return header === "" || has(own) || all?.some(has) === false;
  };
  return {
    ...options,
    column: Object.fromEntries(Object.entries(column).filter(([, header]) => isOwn(header))),
    where: Object.fromEntries(Object.entries(where).filter(([header]) => isOwn(header))),
  };
}

/** `slots` are the config's. Slots that are spelt otherwise in a later sheet join those of an earlier one, or `earlier`. */
export function readList(
  files: readonly SheetFile[],
  list: string,
  game: GameDescription,
  slots?: Slots,
  earlier: Slots = {},
): List {
  const first = files.map((file) => readSource(file, list, game, slots));
  // A shield must share the hands with a two-handed axe from another sheet.
  const hands = first
    .flatMap(({ reading }) => reading.entries)
    .find(({ slot, places }) => Number(places) > 1 && slotKey(String(slot)) === "hand")?.slot;
  const headers = first.map(({ reading }) => reading.headers);
  const sources = first.map((source, at) => {
    if (first.length === 1 || (hands === undefined && source.reading.problems.length === 0)) return source;
    // A column asked for need not be in every sheet of a list: armour has no damage.
    const { column } = ownAnswers(source.options, headers[at], headers);
    return readSource(withOptions(source, { column, hands: hands as string | undefined }), list, game, slots);
  });
  const kind = kindOf(game, list);
  const keyOf = (slot: string): string =>
    (hasOpenSlots(kind) && bodyPartOf(slot, kind.slots?.aliases)) || slotKey(slot);
  // Swords and bows share a slot, which is named after neither.
  const spellings = sources.flatMap(({ reading }) => Object.keys(reading.slots ?? {}));
  const isSpeltOtherwise = (own: string): boolean =>
    slotKey(own) !== keyOf(own) &&
    spellings.some((other) => keyOf(other) === keyOf(own) && slotKey(other) !== slotKey(own));
  const joined = new Map(Object.entries(earlier));
  const ids = sources.flatMap(({ reading }) => reading.entries.flatMap(({ id }) => id ?? []));
  const idsClash = new Set(ids).size < ids.length;
  const entries = sources.flatMap((source, index) => {
    const [known, spelt] = [[...joined.keys()], new Map<unknown, string>()];
    for (const [own, slot] of Object.entries(source.reading.slots ?? {})) {
      const name =
        known.includes(own) || Object.hasOwn(slots ?? {}, own)
          ? own
          : (known.find((other) => keyOf(other) === keyOf(own)) ?? (isSpeltOtherwise(own) ? keyOf(own) : own));
      joined.set(name, { ...slot, capacity: Math.max(slot.capacity, joined.get(name)?.capacity ?? 0) });
      spelt.set(own, name);
    }
    const shared = [...spelt].flatMap(([own, name]) =>
      slotKey(String(own)) === slotKey(name) ? [] : `The slot ${quoted(String(own))} is part of ${quoted(name)}.`,
    );
    sources[index] = { ...source, reading: { ...source.reading, notes: [...source.reading.notes, ...shared] } };
    return source.reading.entries.map((entry) => ({
      ...entry,
      // Each sheet may number its rows from 1.
      ...(idsClash && entry.id !== undefined && { id: `${index + 1}:${entry.id}` }),
      ...(spelt.has(entry.slot) && { slot: spelt.get(entry.slot) }),
    }));
  });
  return {
    sources,
    entries,
    ...(sources.some(({ reading }) => reading.slots) && { slots: Object.fromEntries(joined) }),
  };
}

export interface ListEdit {
  /** Into the list's entries. */
  readonly index: number;
  readonly field: string;
  readonly to: Cell | boolean | null;
}

/** Sorts a list's edits by the table and the row that each entry came from. */
export function editsBySource({ sources }: List, edits: readonly ListEdit[]): Map<Source, RowEdit[]> {
  const origins = sources.flatMap((source) => source.reading.sources.map((row) => ({ source, row })));
  const sorted = new Map(sources.map((source): [Source, RowEdit[]] => [source, []]));
  for (const { index, field, to } of edits) {
    const { source, row } = origins[index];
    sorted.get(source)?.push({ row, fields: { [field]: to ?? "" } });
  }
  return sorted;
}
