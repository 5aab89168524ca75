/** The steps from bytes to entries, which all lists share. */

import * as v from "valibot";
import { fieldSchemas } from "../../domain/core/fields.ts";
import { formatNumber, pluralize, quoted } from "../../domain/core/text.ts";
import { entryRows, filtered, filtersOf, filterWithin } from "./body.ts";
import { isUnsaved, labelledLike, writtenLike } from "./cells.ts";
import { chooseColumns } from "./columns.ts";
import { encounterCellColumns } from "./encounters.ts";
import { columnsIn, extraCellColumns, extrasOf } from "./extras.ts";
import { findHeader } from "./headers.ts";
import type { Kind } from "./kind.ts";
import type { Draft, Layout } from "./layout.ts";
import { columnNotes, gapNotes, strayQuoteNotes, unusedColumns } from "./notes.ts";
import { candidatesIn, chooseCandidate, tabsOf } from "./open.ts";
import { rowsNamed, SHEET_LIMITS, SheetError, unsavedFormula } from "./problems.ts";
import { assignSlots } from "./slots.ts";
import { widthOf } from "./splice.ts";
import type { Block, CellEdit, DecimalMark, Entry, Reading, Sheet, SheetOptions, SheetProblem } from "./types.ts";
import { draftsOf, encountersOf, notationOf, tagsOf } from "./values.ts";
import { textIn } from "./vocabulary.ts";

const NOTHING: Reading = {
  sheet: null,
  tabs: [],
  header: null,
  headers: [],
  columns: {},
  otherColumns: {},
  unused: [],
  body: [],
  consulted: [],
  entries: [],
  sources: [],
  notes: [],
  problems: [],
};

/** Numbers that are written back look like the ones they replace, if those are text. */
function withNotation(sheet: Sheet, mark: DecimalMark): Sheet {
  function written({ row, column, value }: CellEdit): CellEdit {
    const old = sheet.rows[row]?.[column] ?? "";
    const labelled = typeof value === "boolean" ? value : labelledLike(textIn(old), value);
    const isNumber = typeof labelled === "number" && Number.isFinite(labelled);
    const isText = sheet.format === "csv" || (sheet.format !== "xlsx" && /%$/.test(String(old)));
    return { row, column, value: isNumber && isText ? writtenLike(old, labelled, mark) : labelled };
  }
  return { ...sheet, edited: (edits) => sheet.edited(edits.map(written)) };
}

/**
 * An id replaces the name in patches and results, and a sheet's ids are mostly row numbers. So they are taken only
 * where names alone will not do, where asked for, or from records, whose fields may be a request's own.
 */
function needsIds({ sheet, columns, options }: Layout, body: readonly number[]): boolean {
  if (options.ids || options.column?.id || sheet.hasRecords) return true;
  return new Set(body.map((row) => textIn(sheet.rows[row][columns.name]))).size < body.length;
}

/** Holds each row to the schema that a request would be held to. A cell gets one problem at most. */
function checked(layout: Layout, drafts: readonly Draft[]): Pick<Reading, "entries" | "sources" | "problems"> {
  const { sheet, columns, kind } = layout;
  const schema = v.object(fieldSchemas(Object.fromEntries(kind.fields.map((field) => [field.name, field]))));
  const [entries, sources, problems]: [Entry[], number[], SheetProblem[]] = [[], [], []];
  const firstUse = new Map<unknown, number>();
  for (const { row, values, problems: found, extras } of drafts) {
    const result = v.safeParse(schema, values, { abortPipeEarly: true });
    const own = [...found];
    const add = (column: number, detail: string, more?: Pick<SheetProblem, "choice">): void => {
      if (!own.some((other) => (other.column ?? column) === column)) own.push({ row, column, detail, ...more });
    };
    for (const { path, message } of result.issues ?? []) add(columns[String(path?.[0].key)], message);
    const earlier = firstUse.get(values.id);
    if (earlier !== undefined) {
      const id = quoted(String(values.id));
      const detail = `Expected a unique id, but ${id} is also in ${rowsNamed(sheet, [earlier])}.`;
      add(columns.id, detail, { choice: { option: "column", field: "id", values: [""] } });
    } else if ("id" in values) firstUse.set(values.id, row);

    problems.push(...own.sort((a, b) => (a.column ?? 0) - (b.column ?? 0)));
    if (result.success && own.length === 0) {
      entries.push({ ...result.output, ...extras });
      sources.push(row);
    }
  }
  return { entries, sources, problems };
}

function unsavedIn(sheet: Sheet, { rows, columns }: Block): SheetProblem[] {
  return rows.flatMap((row) =>
    columns
      .filter((column) => isUnsaved(sheet, row, column))
      .map((column) => ({ row, column, detail: unsavedFormula(String(sheet.rows[row][column])) })),
  );
}

/** Gives each part of the reading as soon as it is known, since a later step may throw a `SheetError`. */
function* readRows(whole: Layout, mark: DecimalMark | null): Generator<Partial<Reading>> {
  const { sheet, kind, options, notes } = whole;
  notes.push(...strayQuoteNotes(whole));
  const sifted = { rows: entryRows(whole), columns: filtersOf(whole, options).map(({ column }) => column) };
  if (sifted.rows.length === 0)
    throw new SheetError(`There are no ${kind.noun}s under the header. ${notes.at(-1) ?? ""}`.trim());
  const unsifted = unsavedIn(sheet, sifted);
  if (unsifted.length > 0) return yield { problems: unsifted };
  const body = filtered(whole, sifted.rows);
  yield { body };
  if (body.length > kind.max) {
    const detail = `The sheet has ${pluralize(body.length, kind.noun)}, and the limit is ${formatNumber(kind.max)}.`;
    throw new SheetError(detail, filterWithin(whole, body));
  }
  const { id: _, ...others } = whole.columns;
  const layout = needsIds(whole, body) ? whole : { ...whole, columns: others };
  const drafts = draftsOf(layout, body, mark);
  encountersOf(layout, drafts, mark);
  extrasOf(layout, drafts);
  const used = [...Object.values(layout.columns), ...tagsOf(layout, drafts, mark), ...columnsIn(layout)];
  const taken = { rows: body, columns: [...new Set(used)] };
  for (const { row, problems } of drafts) {
    const unsaved = unsavedIn(sheet, { ...taken, rows: [row] });
    problems.push(...unsaved.filter(({ column }) => !problems.some((other) => other.column === column)));
  }
  const unused = unusedColumns(layout, body, used);
  yield { columns: layout.columns, unused, consulted: [sifted, taken] };
  if (kind.slots) yield assignSlots(layout, drafts);
  const { entries, sources, problems } = checked(layout, drafts);
  const skips = options.skipBadRows && entries.length > 0 && problems.length > 0;
  const bad = rowsNamed(sheet, [...new Set(problems.map(({ row = 0 }) => row))]);
  const read = skips ? sources : body;
  notes.push(...gapNotes(layout, read));
  if (skips) notes.push(`Skipped ${bad}, which could not be read. The first: ${problems[0].detail}`);
  notes.unshift(...columnNotes(layout, read, unused));
  yield { entries, sources, problems: skips ? [] : problems };
}

function* partsOf(bytes: Uint8Array, kind: Kind, options: SheetOptions): Generator<Partial<Reading>> {
  const candidates = candidatesIn(bytes, options.encoding);
  const [tabs, notes]: string[][] = [tabsOf(candidates), []];
  yield { tabs, notes };
  const sheet = chooseCandidate(candidates, kind, options).open();
  // The first row of records is their fields' names, whatever those are.
  const top = sheet.hasRecords
    ? { row: 0, cells: sheet.rows[0] }
    : findHeader(sheet.rows.slice(0, SHEET_LIMITS.headerRows), kind, options);
  if (top === null) throw new SheetError("The sheet is empty.");
  const headers = Array.from({ length: widthOf(sheet.rows) }, (_, column) => textIn(top.cells[column]));
  const { problems, ...layout } = chooseColumns({ sheet, tabs, header: top.row, headers, kind, options, notes });
  const [{ header, columns }, { read, write }] = [layout, notationOf(layout)];
  const otherColumns = { ...encounterCellColumns(layout), ...extraCellColumns(layout) };
  yield { sheet: withNotation(sheet, write), header, headers, columns, otherColumns, problems };
  if (problems.length > 0) return;
  yield* readRows(layout, read);
  const { encoding = "utf-8" } = sheet;
  const guess = `The file is not UTF-8, and was read as ${encoding}. If names look wrong, name its encoding (--encoding).`;
  notes.push(...(sheet.notes ?? []), ...(encoding.startsWith("utf-") || options.encoding ? [] : [guess]));
}

export function readSheet(bytes: Uint8Array, kind: Kind, options: SheetOptions): Reading {
  const reading = { ...NOTHING };
  try {
    for (const part of partsOf(bytes, kind, options)) Object.assign(reading, part);
    return reading;
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    return { ...reading, problems: [error.problem] };
  }
}
