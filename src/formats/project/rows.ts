/** The rows of each list: those of its sources or else of the request, with the edits made. */

import type { Field, Fields } from "../../domain/core/fields.ts";
import { type Holder, listsOf, matchingRows, rowsOf, withReferences, withRows } from "../../domain/core/lists.ts";
import type { GameDescription } from "../../domain/description.ts";
import { mapValues } from "../../domain/formulas/declarations.ts";
import { PERCENT, valuesOf } from "../sheets/cells.ts";
import { labelsOf } from "../sheets/columns.ts";
import type { List } from "../sheets/lists.ts";
import type { Entry, Reading } from "../sheets/types.ts";
import { isBlank, textIn } from "../sheets/vocabulary.ts";
import { editedValues, isOfStat, isRenamedIn, merged, withKeyRenamed } from "./edits.ts";
import type { Edits, Project, Row, Rulebook, Table, Values } from "./types.ts";

/** A row whose references have not been followed yet. */
type Unlinked = Omit<Row, "whole">;

/** Ids tell rows apart, and say nothing of them. */
const ID_HEADER = /^(?:id|identifier|u?uid|guid)$/i;

/** An entry with the columns that no field reads, such as a price, among its tags. */
export function withOtherColumns(entry: Entry, { sheet, headers, unused }: Reading, row: number): Entry {
  const labels = labelsOf(headers);
  const tags = unused.flatMap(({ column, type }) => {
    const cell = sheet?.rows[row][column];
    const text = textIn(cell);
    const numbers = type === "number" && !PERCENT.test(text) ? valuesOf(text) : [];
    return isBlank(text) || ID_HEADER.test(labels[column])
      ? []
      : [[labels[column], numbers.length === 1 ? numbers[0] : text]];
  });
  return tags.length > 0 ? { ...entry, tags: { ...Object.fromEntries(tags), ...Object(entry.tags) } } : entry;
}

function sheetRows(
  { entries }: List,
  tables: readonly Table[],
  mend: (entry: Entry) => Values,
  hasTags?: boolean,
): Unlinked[] {
  return tables
    .flatMap((table) => table.reading.sources.map((row) => ({ table, row })))
    .map(({ table, row }, index) => {
      const read = mend(hasTags ? withOtherColumns(entries[index], table.reading, row) : entries[index]);
      return { key: table.keys[row], read, values: read, table };
    });
}

/** The key of a row that is written in the request. */
export function keyOfOwn({ id, name }: Values, index: number): string {
  return id === undefined ? `#${index} ${name}` : `#id ${id}`;
}

/** A value in its stat's new type, where it has a plain meaning there. */
function converted(value: unknown, { type }: Field): unknown {
  if (type === "text") return String(value);
  if (type === "boolean") return value === 0 || value === 1 || value === "" ? value === 1 : value;
  return typeof value === "boolean" || Number.isFinite(Number(value)) ? Number(value) : value;
}

/** Rows keep their values for a stat that is removed or retyped, and get them back if that is taken back. */
function conformer({ rules }: Edits, fields: Fields): (values: Values) => Values {
  const stats = [...new Set(rules.filter(isOfStat).map(({ path }) => path[1]))];
  return (values) =>
    stats
      .filter((stat) => Object.hasOwn(values, stat))
      .reduce((row, stat) => merged(row, { [stat]: fields[stat] && converted(row[stat], fields[stat]) }), values);
}

/** The name in its sheet of the row with this key, which a filter may hide. Any other reference stays as it is. */
export function nameInSheet(tables: readonly Table[], key: string): string {
  const table = tables.find(({ keys }) => keys.includes(key));
  return textIn(table?.reading.sheet?.rows[table.keys.indexOf(key)][table.reading.columns.name]) || key;
}

/** A reference follows its row through a renaming, is not played while the row is out, and goes with a deleted one. */
function withReferencesFollowing(
  { fields }: GameDescription,
  rows: Record<string, Unlinked[]>,
  tables: readonly Table[],
): Record<string, Row[]> {
  const lists = Object.keys(rows);
  const holderOf = (pick: (row: Unlinked) => Values): Holder =>
    lists.reduce((holder, list) => withRows(holder, list, rows[list].map(pick)), {});
  const [now, read] = [holderOf(({ values }) => values), holderOf(({ read = {} }) => read)];
  const byKey = mapValues(rows, (all) => new Map(all.map((row) => [row.key, row])));
  const [played, whole] = [true, false].map((isPlayed) =>
    withReferences(fields, now, (list, key) => {
      const [found] = [read, now]
        .map((holder) => matchingRows(rowsOf(holder, list), key))
        .filter(({ length }) => length);
      const row = byKey[list].get(key) ?? (found?.length === 1 ? rows[list][found[0]] : undefined);
      if (!row) return /^\+\d+$/.test(key) ? null : nameInSheet(tables, key);
      const { id, name } = row.values as Entry;
      return isPlayed && row.isOut ? null : key === name ? key : (id ?? name ?? key);
    }),
  );
  return mapValues(rows, (all, list) =>
    all.map((row, at) => ({ ...row, values: rowsOf(played, list)[at], whole: rowsOf(whole, list)[at] })),
  );
}

/** `request` is the project's own, or the guess. */
export function rowsIn(
  { renameStat }: Rulebook,
  game: GameDescription,
  { request, guess, renames = [], edits }: Project & { readonly edits: Edits },
  { lists, tables }: { readonly lists: Record<string, List>; readonly tables: readonly Table[] },
): Record<string, Row[]> {
  // A sheet's columns are read under the stats' new names, but its formulas still have the old.
  function renamed(entry: Entry): Values {
    const next = renames.reduce(
      (now, rename) => renameStat?.(now, rename, Object(request.config).tables) ?? now,
      entry,
    );
    return entry.playersAt ? { ...next, playersAt: entry.playersAt } : next;
  }
  const rows = listsOf(game.fields).map(({ name, fields, hasTags, formulas = [] }): [string, Unlinked[]] => {
    const conformed = conformer(edits, fields);
    const ownRenames = renames.filter((rename) => isRenamedIn(name, rename));
    const ownRow = (given: Values, index: number): Unlinked => {
      const read = conformed(ownRenames.reduce(withKeyRenamed, given));
      return { key: keyOfOwn(read, index), read, values: read };
    };
    const own = tables.filter(({ list }) => list === name);
    const given = lists[name] ? sheetRows(lists[name], own, renamed, hasTags) : rowsOf(request, name).map(ownRow);
    const edited = edits.rows[name] ?? {};
    const added = Object.keys(edited).flatMap((key): Unlinked[] => (edited[key].isAdded ? [{ key, values: {} }] : []));
    // An edit of a stat that came from a file waits while that file is away.
    const isDue = ([field, value]: [string, unknown]): boolean =>
      !guess || typeof value === "object" || field in fields || ["id", "name", "bot", ...formulas].includes(field);
    const withEdit = (row: Unlinked): Unlinked => {
      const edit = edited[row.key];
      if (!edit) return row;
      const due = Object.entries(edit.values ?? {}).filter(isDue);
      return { ...row, values: conformed(editedValues(row.values, Object.fromEntries(due))), isOut: edit.isOut };
    };
    return [name, [...given, ...added].map(withEdit)];
  });
  const byList = Object.fromEntries(rows);
  if (Object.keys(edits.rows).length > 0) return withReferencesFollowing(game, byList, tables);
  return mapValues(byList, (all) => all.map((row) => ({ ...row, whole: row.values })));
}
