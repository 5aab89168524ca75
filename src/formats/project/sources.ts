/** Files come into a draft, and get their answers. */

import { ownAnswers, withOptions } from "../sheets/lists.ts";
import { survey } from "../sheets/survey.ts";
import type { CellEdit, SheetFile, SheetOptions } from "../sheets/types.ts";
import { textIn } from "../sheets/vocabulary.ts";
import type { Book } from "./book.ts";
import { type Draft, type Opened, settingsOf } from "./draft.ts";
import { difference, merged } from "./edits.ts";
import type { Source, Table } from "./types.ts";

/** Changes how one source is read, or takes it out. */
export function withSource(draft: Draft, source: Source, change?: Partial<Source>): Draft {
  const sources = draft.sources.flatMap((each) => (each === source ? (change ? { ...source, ...change } : []) : each));
  return { ...draft, sources };
}

/** Each source goes to the side that was answered for it, or is taken out. The first keeps the note on them all. */
export function withSides(sources: readonly Source[]): Source[] {
  const kept = sources.flatMap((source) => {
    const { side, ...options } = source.options ?? {};
    return side === "none" ? [] : side ? { ...source, list: side, options } : source;
  });
  return kept.map((source, at) => (at === 0 && sources[0].note ? { ...source, note: sources[0].note } : source));
}

/** Whether the slots are the sheets' own is one answer for all the sheets. Another tab keeps nothing of this one's. */
export function withAnswers(draft: Draft, source: Source, answers: SheetOptions): Draft {
  if (answers.sheet !== undefined) return withSource(draft, source, { options: answers, fixes: [] });
  if (answers.side)
    return { ...draft, sources: withSides(withSource(draft, source, withOptions(source, answers)).sources) };
  const asked = answers.inferSlots === undefined ? [source] : draft.sources.filter(({ list }) => list === source.list);
  return asked.reduce((next, each) => withSource(next, each, { options: { ...each.options, ...answers } }), draft);
}

/** Corrects cells of a table, by their row and column. */
export function withFixes(draft: Draft, { source, reading }: Table, cells: readonly CellEdit[]): Draft {
  const fixes = cells.reduce((all, { row, column, value }) => {
    const earlier = all.find((fix) => fix.row === row && fix.column === column);
    const shown = textIn(reading.sheet?.rows[row]?.[column]);
    const from = earlier && textIn(String(earlier.value)) === shown ? earlier.from : shown;
    return [...all.filter((fix) => fix !== earlier), { row, column, value, from }];
  }, source.fixes ?? []);
  return withSource(draft, source, { fixes });
}

/** Another version of a source's file keeps those answers that still apply to it. */
export function renewed({ game }: Book, source: Source, { name, bytes }: SheetFile): Source {
  const { column: _column, where: _where, ...options } = source.options ?? {};
  const { headers = [] } = source.list ? survey({ name, bytes, options }, source.list, game).reading : {};
  const fixes = source.fixes?.filter(({ from }) => from !== undefined);
  return { ...source, name, bytes, fixes, options: ownAnswers(source.options ?? {}, headers) };
}

/** A sample's stats and formulas say nothing of the designer's sheets, unless the designer has worked on them. */
function startsGuess({ book, draft, game }: Opened): boolean {
  const isUntouched = !draft.renames && draft.edits.rules.every(({ path }) => path[0] in game.fields.options);
  return book.guess !== undefined && draft.sample !== undefined && isUntouched;
}

/** A file takes the place of its own earlier version, and any other joins its list, in the order of their names. */
export function withSources(opened: Opened, given: readonly Source[]): Draft {
  const { book, draft } = opened;
  const { inferSlots } = draft.sources.find(({ options }) => options?.inferSlots)?.options ?? {};
  const sources = draft.sources.map((source) => {
    const file = given.find(({ name }) => name === source.name);
    return file ? renewed(book, source, file) : source;
  });
  for (const source of given.filter(
    ({ name, list }) => !draft.sources.some((known) => known.name === name && known.list === list),
  )) {
    const next = sources.findIndex(({ name }) => name > source.name);
    const options = merged({ ...source.options }, { inferSlots });
    sources.splice(next < 0 ? sources.length : next, 0, { ...source, options });
  }
  if (!startsGuess(opened)) return { ...draft, sources };
  const { sample = {}, ...own } = draft;
  const settings = merged({ seed: sample.seed }, difference(sample, settingsOf(draft.request)));
  return { ...own, sources, guess: {}, request: { game: book.game.name, ...settings } };
}

/** The table that a newly joined file looks like another version of, as "heroes (1).csv" does of "heroes.csv". */
export function lookalikeOf({ rows, now }: Opened, name: string): Table | undefined {
  const namesIn = (table: Table): unknown[] =>
    rows[table.list].flatMap((row) => (row.table === table ? [row.read?.name] : []));
  const own = now.tables.find((table) => table.name === name);
  const names = new Set(own && namesIn(own));
  return now.tables.find((other) => {
    const theirs = other !== own && other.list === own?.list ? namesIn(other) : [];
    return theirs.filter((each) => names.has(each)).length * 2 > Math.max(theirs.length, names.size);
  });
}

/** The draft with `file` in place of `source`, or of the rows of a list that has none. */
export function withNewer(opened: Opened, list: string, file: SheetFile, source?: Source): Draft {
  return source
    ? withSource(opened.draft, source, renewed(opened.book, source, file))
    : withSources(opened, [{ ...file, list }]);
}
