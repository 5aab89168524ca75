/** From changes to entries, such as a tuning's, to changes to the cells that they came from. */
import { SheetError } from "./problems.ts";
import { widthOf } from "./splice.ts";
import type { Cell, CellEdit, Reading } from "./types.ts";
import { keyOf, textIn } from "./vocabulary.ts";

export interface RowEdit {
  /** A row of the sheet, which a filter may hide, or `null` to add one. */
  readonly row: number | null;
  readonly fields: Readonly<Record<string, Cell | boolean | undefined>>;
}

/**
 * The cells to write, and the changes with the rows that added entries get.
 * A field that already has its value is left alone, so a blank stays blank. One without a column gets a new one.
 */
export function entryEdits(reading: Reading, changes: readonly RowEdit[]): { cells: CellEdit[]; rows: RowEdit[] } {
  const { sheet, header, headers, entries, sources } = reading;
  if (sheet === null || header === null) throw new SheetError("A sheet that could not be read cannot be edited.");
  const columns = new Map(Object.entries(reading.columns));
  const filled = sheet.rows.findLastIndex((cells) => cells.some((cell) => textIn(cell) !== "")) + 1;
  let [height, width] = [sheet.hasRecords ? sheet.rows.length : filled, widthOf(sheet.rows)];
  const cells: CellEdit[] = [];
  const rows = changes.flatMap(({ row: given, fields }) => {
    const [row, written] = [given ?? height, cells.length];
    const old = new Map(Object.entries(entries[sources.indexOf(row)] ?? {}));
    for (const [field, value] of Object.entries(fields)) {
      if (value === undefined || value === old.get(field)) continue;
      if (!columns.has(field)) {
        if (given === null && !value) continue;
        const unused = headers.findIndex((title) => keyOf(title) === keyOf(field));
        if (unused < 0 && headers.some(Boolean)) cells.push({ row: header, column: width, value: field });
        columns.set(field, unused < 0 ? width++ : unused);
      }
      const column = columns.get(field) ?? 0;
      // The sheet keeps its own words, such as "Helmet" for the slot head and "yes" for true.
      const alike =
        typeof value === "number" || field === "name" ? -1 : entries.findIndex((other) => other[field] === value);
      const plain = typeof value === "boolean" ? String(value).toUpperCase() : value;
      const isKept = sheet.hasRecords && typeof value === "boolean";
      cells.push({ row, column, value: isKept ? value : sheet.rows[sources[alike]]?.[column] || plain });
    }
    if (given === null && cells.length === written) return [];
    return { row: given ?? height++, fields };
  });
  // The reader gives each held item an `onlyOne` only while there is no column for it, so a new one must keep those.
  const column = "onlyOne" in reading.columns ? undefined : columns.get("onlyOne");
  const given = new Set(cells.flatMap((cell) => (cell.column === column ? cell.row : [])));
  for (const [at, row] of sources.entries()) {
    const value = entries[at].onlyOne as string | undefined;
    if (column !== undefined && value && !given.has(row)) cells.push({ row, column, value });
  }
  return { cells, rows };
}
