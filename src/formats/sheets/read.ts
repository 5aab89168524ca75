/** The steps from bytes to entries, which items and players share. */
import * as v from "valibot";
import { fieldSchemas } from "../../domain/core/fields.ts";
import { formatNumber, pluralize, quoted } from "../../domain/core/text.ts";
import type { GameDescription } from "../../domain/description.ts";
import { bodyOf, type Layout } from "./body.ts";
import { chooseColumns, findHeader, labelsOf } from "./columns.ts";
import { type Kind, kindOf, statsOf } from "./kind.ts";
import { SHEET_LIMITS } from "./limits.ts";
import { columnNotes, gapNotes } from "./notes.ts";
import { writtenLike } from "./numbers.ts";
import { candidatesIn, chooseCandidate, tabsOf } from "./open.ts";
import { rowsNamed, SheetError, someOf } from "./problems.ts";
import { assignSlot, inferSlots, slotNotes } from "./slots.ts";
import { widthOf } from "./splice.ts";
import type { DecimalMark, Entry, Reading, Sheet, SheetOptions, SheetProblem, Slots } from "./types.ts";
import { type Draft, draftsOf, notationOf, roundStats } from "./values.ts";
import { textIn } from "./vocabulary.ts";

/** A reading whose rows have yet to be checked as entries. */
interface Drafted extends Omit<Reading, "entries" | "sources"> {
  readonly drafts: readonly Draft[];
}

const NOTHING: Drafted = {
  sheet: null,
  tabs: [],
  header: null,
  columns: {},
  body: [],
  drafts: [],
  notes: [],
  problems: [],
};

/** Numbers that are written back into text look like the ones they replace. */
function withNotation(sheet: Sheet, mark: DecimalMark): Sheet {
  if (sheet.format !== "csv") return sheet;
  return {
    ...sheet,
    edited: (edits) =>
      sheet.edited(
        edits.map(({ row, column, value }) => {
          const isNumber = typeof value === "number" && Number.isFinite(value);
          return { row, column, value: isNumber ? writtenLike(sheet.rows[row]?.[column] ?? "", value, mark) : value };
        }),
      ),
  };
}

/** Without a column for any stat, every entry would be the same, which is never what a sheet of numbers means. */
function lackOfStats({ headers, columns }: Layout, kind: Kind): SheetProblem[] {
  const stats = statsOf(kind);
  const needsStats = kind.fields.some(({ required }) => required);
  if (needsStats ? stats.some((name) => name in columns) : Object.keys(columns).length > 0) return [];
  const wanted = needsStats ? stats : kind.fields.map(({ name }) => name).filter((name) => name !== "id");
  const values = labelsOf(headers).filter((_, column) => !Object.values(columns).includes(column));
  const detail = `There is no ${someOf(wanted, "or")} column among ${someOf(headers.filter(Boolean).map(quoted))}.`;
  return [{ detail, choice: { option: "column", field: wanted[0], values } }];
}

/**
 * An id replaces the name in patches and results, and a sheet's ids are mostly row numbers. So they are taken only
 * where names alone will not do, where asked for, or from JSON, whose fields may be a request's own.
 */
function needsIds({ sheet, columns }: Layout, body: readonly number[], options: SheetOptions): boolean {
  if (options.column?.id || sheet.format === "json") return true;
  return new Set(body.map((row) => textIn(sheet.rows[row][columns.name]))).size < body.length;
}

function draftSheet(sheet: Sheet, tabs: readonly string[], kind: Kind, options: SheetOptions): Drafted {
  const top = findHeader(sheet.rows.slice(0, SHEET_LIMITS.headerRows), kind, options);
  if (top === null) return { ...NOTHING, sheet, tabs, problems: [{ detail: "The sheet is empty." }] };
  const header = top.row;
  const headers = Array.from({ length: widthOf(sheet.rows) }, (_, column) => textIn(top.cells[column]));
  const { columns, problems } = chooseColumns(headers, kind, options);
  const layout = { sheet, header, headers, columns };
  const notation = notationOf(layout, kind, options.decimal);
  const found = { ...NOTHING, sheet: withNotation(sheet, notation.write), tabs, header, columns };
  if (problems.length === 0) problems.push(...lackOfStats(layout, kind));
  if (problems.length > 0) return { ...found, problems };

  const { body, notes, problems: unfit } = bodyOf(layout, kind, options);
  if (unfit.length > 0) return { ...found, body, notes, problems: unfit };
  if (body.length > kind.max) {
    const detail = `The sheet has ${pluralize(body.length, kind.noun)}, and the limit is ${formatNumber(kind.max)}. Filter its rows.`;
    return { ...found, body, notes, problems: [{ detail }] };
  }
  if (!needsIds(layout, body, options)) delete columns.id;
  const drafts = draftsOf(layout, body, kind, notation.read);
  const valueNotes = [...gapNotes(layout, body, kind), ...roundStats(layout, drafts, kind)];
  return {
    ...found,
    body,
    drafts,
    notes: [...columnNotes(layout, body, kind, tabs), ...notation.notes, ...notes, ...valueNotes],
  };
}

function draft(bytes: Uint8Array, kind: Kind, options: SheetOptions): Drafted {
  let tabs: string[] = [];
  try {
    const candidates = candidatesIn(bytes);
    tabs = tabsOf(candidates);
    return draftSheet(chooseCandidate(candidates, kind, options).open(), tabs, kind, options);
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    return { ...NOTHING, tabs, problems: [{ detail: error.message, ...(error.choice && { choice: error.choice }) }] };
  }
}

/** Holds each row to the schema that a request would be held to. A cell gets one problem at most. */
function finish({ drafts, ...reading }: Drafted, { fields }: Kind): Reading {
  const schema = v.object(fieldSchemas(Object.fromEntries(fields.map((field) => [field.name, field]))));
  const { sheet, columns } = reading;
  const [entries, sources]: [Entry[], number[]] = [[], []];
  const problems = [...reading.problems];
  const firstUse = new Map<unknown, number>();
  for (const { row, values, problems: found } of drafts) {
    const result = v.safeParse(schema, values, { abortPipeEarly: true });
    const own = [...found];
    const add = (column: number, detail: string): void => {
      if (!own.some((other) => (other.column ?? column) === column)) own.push({ row, column, detail });
    };
    for (const { path, message } of result.issues ?? []) add(columns[String(path?.[0].key)], message);
    const earlier = firstUse.get(values.id);
    if (earlier !== undefined && sheet) {
      add(
        columns.id,
        `Expected a unique id, but ${quoted(String(values.id))} is also in ${rowsNamed(sheet, [earlier])}.`,
      );
    } else if ("id" in values) firstUse.set(values.id, row);

    problems.push(...own.sort((a, b) => (a.column ?? 0) - (b.column ?? 0)));
    if (result.success && own.length === 0) {
      entries.push(result.output);
      sources.push(row);
    }
  }
  return { ...reading, entries, sources, problems };
}

export function readPlayers(bytes: Uint8Array, game: GameDescription, options: SheetOptions = {}): Reading {
  const kind = kindOf(game, "players");
  return finish(draft(bytes, kind, options), kind);
}

export function readItems(bytes: Uint8Array, game: GameDescription, options: SheetOptions = {}): Reading {
  const { slots: given = game.defaults.config.slots as Slots, inferSlots: infers = false } = options;
  const kind = kindOf(game, "items");
  const drafted = draft(bytes, kind, options);
  const slotted = drafted.drafts.filter(({ values }) => "slot" in values);
  const words = [...new Set(slotted.map(({ values }) => String(values.slot)))];
  if (!kind.slots || words.length === 0) return finish(drafted, kind);

  const slots = infers ? inferSlots(words, given, kind.slots) : given;
  const names = Object.keys(slots);
  if (names.length > game.limits.slots) {
    const detail = `The sheet has ${names.length} slots, and the limit is ${game.limits.slots}: ${someOf(names.map(quoted))}.`;
    return finish({ ...drafted, problems: [{ detail }] }, kind);
  }
  for (const row of slotted) assignSlot(row, drafted.columns, slots, kind.slots);
  const notes = [...drafted.notes, ...slotNotes(words, slots, infers, kind.slots)];
  return finish({ ...drafted, notes, ...(infers && { slots }) }, kind);
}
