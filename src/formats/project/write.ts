/** A project's edits, written back to the files that its rows came from. Taking a row out of play is no edit of those. */

import { isEntrants, listsOf, rowsOf, withReferences, withRows } from "../../domain/core/lists.ts";
import { mapValues } from "../../domain/formulas/declarations.ts";
import { toCsv } from "../csv.ts";
import { withEncounterCells } from "../sheets/encounters.ts";
import type { RowEdit } from "../sheets/entry-edits.ts";
import { withExtraCells } from "../sheets/extras.ts";
import { type Kind, kindOf } from "../sheets/kind.ts";
import { readList } from "../sheets/lists.ts";
import type { Cell, Reading, Slots } from "../sheets/types.ts";
import { editedFile, type TableUse } from "../sheets/write.ts";
import { difference, flattened, merged } from "./edits.ts";
import { nameInSheet, withOtherColumns } from "./rows.ts";
import type { Project, Resolved, Row, Table, Values } from "./types.ts";

export interface WrittenFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** How many cells differ from the designer's file. A new file has none. */
  readonly cells?: number;
  /** Whether it has formulas that get their results only when a spreadsheet saves it. */
  readonly needsRecalculating?: boolean;
}

/** A row's values as its sheet has them, one to a column. */
const asCells = (values: Values, kind: Kind): Values => withExtraCells(withEncounterCells(flattened(values)), kind);

/** The lines of a formula stand one under another. */
function cellsOf(values: Values): Record<string, Cell | boolean> {
  const textOf = (part: unknown): string => (typeof part === "string" ? part : JSON.stringify(part));
  const cellOf = (value: unknown): Cell | boolean =>
    typeof value === "number" || typeof value === "boolean" ? value : [value ?? ""].flat().map(textOf).join("\n");
  return mapValues(values, cellOf);
}

/** An added row goes to the first file that has its slot. */
function homeOf({ values }: Row, { rows, tables }: Resolved, list: string): Table | undefined {
  const peer = rows[list].find(({ table, read }) => table && read?.slot === values.slot);
  return peer?.table ?? tables.find((table) => table.list === list);
}

/** The edit of a row that a filter hides, with names where it refers to other rows by their keys. */
function inNames({ game, rows, tables }: Resolved, list: string, values: Values): Values {
  const named = withReferences(game.fields, withRows({}, list, [values]), (target, key) => {
    const { id, name } = rows[target].find((row) => row.key === key)?.whole ?? {};
    return String(id ?? name ?? nameInSheet(tables, key));
  });
  return rowsOf(named, list)[0];
}

/** The request with every row, whether it is in play or not. */
function wholeRequest({ request, rows }: Resolved): Values {
  return Object.entries(rows).reduce(
    (next, [list, all]) =>
      withRows(
        next,
        list,
        all.map(({ whole }) => whole),
      ),
    request,
  );
}

function rowEditsOf({ edits, guess }: Project, resolved: Resolved, table: Table): RowEdit[] {
  const { list, keys, reading } = table;
  const kind = kindOf(resolved.game, list);
  const rows = new Map(resolved.rows[list].map((row) => [row.key, row]));
  const changesTo = (key: string): Values => {
    const row = rows.get(key);
    if (row) return difference(asCells(row.read ?? {}, kind), asCells(row.whole, kind));
    // A row that a filter now hides is written too.
    const values = edits?.rows[list]?.[key]?.values;
    return values ? asCells(inNames(resolved, list, values), kind) : {};
  };
  const added = [...rows.values()].filter((row) => !row.read && homeOf(row, resolved, list) === table);
  // A default that was guessed would be guessed anew from the edited file, so it is written out.
  const stats = guess && isEntrants(list) ? Object.entries(resolved.game.fields.player) : [];
  const guessed = Object.fromEntries(stats.flatMap(([stat, field]) => (field.default ? [[stat, field.default]] : [])));
  const changes = [
    ...keys.map((key, row) => ({ row, fields: changesTo(key) })),
    ...added.map(({ whole }) => ({ row: null, fields: { ...guessed, ...asCells(whole, kind) } })),
  ];
  // Where the file's name gives the slot, a slot column is needed only for another slot, and then in every row.
  const slot =
    "slot" in reading.columns ? undefined : [...rows.values()].find((row) => row.table === table)?.read?.slot;
  const needsColumn = changes.some(({ fields }) => (fields.slot ?? slot) !== slot);
  const slotted = ({ row, fields }: (typeof changes)[number]): Values => {
    if (slot === undefined) return fields;
    if (!needsColumn) return merged(fields, { slot: undefined });
    return row === null || reading.sources.includes(row) ? { slot, ...fields } : fields;
  };
  return changes
    .map((change) => ({ row: change.row, fields: cellsOf(slotted(change)) }))
    .filter(({ fields }) => Object.keys(fields).length > 0);
}

function useOf(project: Project, resolved: Resolved, table: Table): TableUse {
  const { name, list, options, fixes } = table;
  const { game } = resolved;
  const kind = kindOf(game, list);
  const edits = rowEditsOf(project, resolved, table);
  const written = new Set(edits.flatMap(({ fields }) => Object.keys(fields)));
  // A field that had no column is about to get one.
  const column = Object.entries(options.column ?? {}).filter(([field, header]) => header !== "" || !written.has(field));
  const read = (bytes: Uint8Array): Reading => {
    // A row may name one that was added or renamed since.
    const file = { name, bytes, options: { ...options, known: undefined, column: Object.fromEntries(column) } };
    const [{ reading }] = readList([file], list, game, game.defaults.config.slots as Slots | undefined).sources;
    const entries = reading.entries.map((entry, at) =>
      asCells(game.fields.lists?.[list]?.hasTags ? withOtherColumns(entry, reading, reading.sources[at]) : entry, kind),
    );
    const isColumnNeeded = written.has("slot") && !("slot" in reading.columns);
    return {
      ...reading,
      columns: { ...reading.columns, ...reading.otherColumns },
      entries: isColumnNeeded ? entries.map((entry) => merged(entry, { slot: undefined })) : entries,
    };
  };
  return { read, edits, fixes, mayHideRows: true };
}

/** The names of the files, and of the lists without one, whose download would hold an edit. It writes nothing. */
export function editedParts(project: Project, resolved: Resolved): string[] {
  const files = resolved.tables.filter(
    (table) => table.fixes.length > 0 || rowEditsOf(project, resolved, table).length > 0,
  );
  const { wholeGame } = resolved;
  const isEdited = (list: string, { read, whole }: Row): boolean =>
    !read || Object.keys(difference(read, whole)).some((field) => !wholeGame?.holds(list, read.id, field));
  const lists = listsOf(resolved.game.fields).filter(
    ({ name }) => !resolved.lists[name] && resolved.rows[name].some((row) => isEdited(name, row)),
  );
  const names = [...files.map(({ name }) => name), ...lists.map(({ name }) => `${name}.csv`)];
  return [...new Set([...(wholeGame?.editedNames(wholeRequest(resolved)) ?? []), ...names])];
}

/**
 * One of the designer's files with the edits of all its tables, and only those cells changed. A list that has no file is
 * asked for as `items.csv`. Throws `SheetError`.
 */
export function writtenFile(project: Project, resolved: Resolved, name: string): WrittenFile {
  const tables = resolved.tables.filter((table) => table.name === name);
  if (tables.length > 0) {
    const uses = tables.map((table) => useOf(project, resolved, table));
    return { ...editedFile(tables[0].source.bytes, uses), name };
  }
  const own = name.endsWith(".csv")
    ? undefined
    : resolved.wholeGame?.editedFiles(wholeRequest(resolved)).find((file) => file.name === name);
  if (own) return own;
  const list = name.replace(/\.csv$/, "");
  const kind = kindOf(resolved.game, list);
  const entries = resolved.rows[list].map(({ whole }) => cellsOf(asCells(whole, kind)));
  const columns = [...new Set(["name", ...entries.flatMap(Object.keys)])];
  const text = toCsv({ columns, rows: entries.map((entry) => columns.map((key) => entry[key] ?? "")) });
  return { name, bytes: new TextEncoder().encode(text) };
}
