/** A list of entries joined from several files and tabs, and edits back into the file that each came from. */
import type { GameDescription } from "../../domain/description.ts";
import { entryEdits } from "./entry-edits.ts";
import { kindOf, type ListName } from "./kind.ts";
import { explainProblems, SheetError } from "./problems.ts";
import { readSheet } from "./read.ts";
import { hasOpenSlots } from "./slots.ts";
import type { Cell, Entry, Reading, SheetFile, SheetOptions, Slots } from "./types.ts";
import { bodyPartOf, slotKey } from "./vocabulary.ts";

/** One table of a file, with the options that read it. */
export interface Source extends Required<SheetFile> {
  readonly reading: Reading;
}

export interface List {
  readonly sources: readonly Source[];
  readonly entries: readonly Entry[];
  /** The config's new `slots`, where they are taken from the sheets. */
  readonly slots?: Slots;
}

/** The file's name without its folder, and the tab where the file has several. */
export function sourceName({ name, reading: { tabs, sheet } }: Source): string {
  return name.replace(/^.*[/\\]/, "") + (tabs.length > 1 && sheet ? `, ${sheet.tab}` : "");
}

/** Throws a `SheetError` that lists every problem of these sheets, under the name of its file. */
export function refuseProblems(sources: readonly Source[]): void {
  const faulty = sources.filter(({ reading }) => reading.problems.length > 0);
  const lines = faulty.flatMap(({ name, reading }) => [
    `${name}:`,
    ...explainProblems(reading).map((line) => `  ${line}`),
  ]);
  if (lines.length > 0) throw new SheetError(lines.join("\n"));
}

export function notesOf(sources: readonly Source[]): string[] {
  return sources.flatMap((source) => source.reading.notes.map((note) => `${sourceName(source)}: ${note}`));
}

function readSource(file: SheetFile, list: ListName, game: GameDescription, slots?: Slots): Source {
  const options = { name: file.name, ...file.options };
  return { ...file, options, reading: readSheet(file.bytes, kindOf(game, list, options.slots ?? slots), options) };
}

/** A column asked for need not be in every sheet of a list: armour has no damage. */
function withoutForeignColumns({ options, reading }: Source, all: readonly Source[]): SheetOptions {
  const isForeign = (field: string, header: string): boolean =>
    header !== "" &&
    reading.sheet !== null &&
    !Object.hasOwn(reading.columns, field) &&
    all.some((other) => other.options.column?.[field] === header && Object.hasOwn(other.reading.columns, field));
  const kept = Object.entries(options.column ?? {}).filter(([field, header]) => !isForeign(field, header));
  return kept.length === Object.keys(options.column ?? {}).length
    ? options
    : { ...options, column: Object.fromEntries(kept) };
}

/** `slots` are the config's. Slots that are spelt otherwise in a later sheet join those of an earlier one, or `earlier`. */
export function readList(
  files: readonly SheetFile[],
  list: ListName,
  game: GameDescription,
  slots?: Slots,
  earlier: Slots = {},
): List {
  const first = files.map((file) => readSource(file, list, game, slots));
  // A shield must share the hands with a two-handed axe from another sheet.
  const hands = first
    .flatMap(({ reading }) => reading.entries)
    .find(({ slot, places }) => Number(places) > 1 && slotKey(String(slot)) === "hand")?.slot;
  const sources = first.map((source) => {
    const own = withoutForeignColumns(source, first);
    const options = hands !== undefined && first.length > 1 ? { ...own, hands: String(hands) } : own;
    return options === source.options ? source : readSource({ ...source, options }, list, game, slots);
  });
  const kind = kindOf(game, list);
  const keyOf = (slot: string): string =>
    (hasOpenSlots(kind) && bodyPartOf(slot, kind.slots?.aliases)) || slotKey(slot);
  const joined = new Map(Object.entries(earlier));
  const ids = sources.flatMap(({ reading }) => reading.entries.flatMap(({ id }) => id ?? []));
  const idsClash = new Set(ids).size < ids.length;
  const entries = sources.flatMap((source, index) => {
    const [known, spelt] = [[...joined.keys()], new Map<unknown, string>()];
    for (const [own, slot] of Object.entries(source.reading.slots ?? {})) {
      const name =
        known.includes(own) || Object.hasOwn(slots ?? {}, own)
          ? own
          : (known.find((other) => keyOf(other) === keyOf(own)) ?? own);
      joined.set(name, { ...slot, capacity: Math.max(slot.capacity, joined.get(name)?.capacity ?? 0) });
      spelt.set(own, name);
    }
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

/** Each of the list's files by name, with only the edited cells changed. `earlier` are files that have other edits. Throws `SheetError`. */
export function editedFiles(
  { sources }: List,
  list: ListName,
  game: GameDescription,
  edits: readonly ListEdit[],
  earlier: ReadonlyMap<string, Uint8Array | undefined> = new Map(),
): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  let first = 0;
  for (const source of sources) {
    const { name, bytes, reading } = source;
    const own = edits.filter(({ index }) => index >= first && index < first + reading.entries.length);
    const changes = own.map(({ index, field, to }) => ({ entry: index - first, fields: { [field]: to ?? "" } }));
    first += reading.entries.length;
    // Another tab of the same file may have been edited already.
    const now = files.get(name) ?? earlier.get(name) ?? bytes;
    const { sheet } = now === bytes ? reading : readSource({ ...source, bytes: now }, list, game).reading;
    files.set(name, sheet && changes.length > 0 ? sheet.edited(entryEdits(reading, changes)) : now);
  }
  return files;
}
