/** Files are edited by replacing stretches of their text, so that everything else stays byte for byte. */
import { checkExtent, SheetError } from "./problems.ts";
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

export function widthOf(rows: readonly Row[]): number {
  return rows.reduce((width, row) => Math.max(width, row.length), 0);
}
