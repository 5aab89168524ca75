/** Files are edited by replacing stretches of their text, so that everything else stays byte for byte. */
import { formatNumber } from "../../domain/core/text.ts";
import { columnLetters } from "./address.ts";
import { checkExtent, SHEET_LIMITS, SheetError } from "./problems.ts";
import type { CellEdit, Row } from "./types.ts";

export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

/** Insertions at one place keep their order. */
export function spliced(text: string, splices: readonly Splice[]): string {
  let result = "";
  let at = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at);
}

/** New values by row and then by column, both rising. */
export type Changes = ReadonlyMap<number, ReadonlyMap<number, CellEdit["value"]>>;

/** The last edit of a cell wins. */
export function byCell(edits: readonly CellEdit[]): Changes {
  const changes = new Map<number, Map<number, CellEdit["value"]>>();
  for (const { row, column, value } of edits.toSorted((a, b) => a.row - b.row || a.column - b.column)) {
    changes.set(row, (changes.get(row) ?? new Map()).set(column, value));
  }
  return changes;
}

/** An edit that changes nothing is dropped, so that a formula there survives. */
export function changesOf(rows: readonly Row[], edits: readonly CellEdit[]): Changes {
  for (const { row, column, value } of edits) {
    if (![row, column].every((index) => Number.isInteger(index) && index >= 0)) {
      throw new SheetError(`There is no cell at row ${row + 1}, column ${column + 1}.`);
    }
    if (typeof value === "number" && !Number.isFinite(value)) throw new SheetError(`A cell cannot hold ${value}.`);
    checkExtent(row + 1, column + 1, 0);
  }
  const last = new Map(edits.map((edit) => [`${edit.row} ${edit.column}`, edit]));
  return byCell([...last.values()].filter(({ row, column, value }) => value !== (rows[row]?.[column] ?? "")));
}

export function widthOf(rows: Iterable<readonly unknown[]>): number {
  return Array.from(rows, ({ length }) => length).reduce((width, length) => Math.max(width, length), 0);
}

/** As `checkExtent`, for a row of a spreadsheet, where nobody sees what stands a thousand columns to the right. */
export function checkRow(row: number, width: number, cells: number): void {
  checkExtent(row + 1, 0, cells);
  if (width <= SHEET_LIMITS.columns) return;
  const limit = `The sheet has more than ${formatNumber(SHEET_LIMITS.columns)} columns, which is the limit.`;
  const place = `Row ${row + 1} runs on to column ${columnLetters(width - 1)}.`;
  throw new SheetError(`${limit} ${place} Delete the cells to the right of the table.`);
}

/** Counted from 1, for messages. */
export const lineAt = (text: string, offset?: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;
