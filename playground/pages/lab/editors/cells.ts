/** What a table does as a spreadsheet would: a pasted block fills cells, and Enter and the arrows move between rows. */
import Papa from "papaparse";
import { pluralize } from "../../../../src/domain/core/text.ts";
import { type Row, withRows } from "../model/draft.ts";
import { typedValue } from "../model/typed-values.ts";
import { merged } from "../model/values.ts";
import type { RowTable } from "./row.ts";

/** The row and the column of the cell that an event came from. */
function placeOf({ target, currentTarget }: Event): [row: number, column: number] | undefined {
  const cell = (target as Element).closest<HTMLTableCellElement>("td.cell");
  const bodies = [...(currentTarget as HTMLTableElement).tBodies];
  return cell ? [bodies.findIndex((body) => body.contains(cell)), cell.cellIndex] : undefined;
}

export function moveBetweenRows(event: KeyboardEvent): void {
  const by = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
  const place = placeOf(event);
  if (!by || !place || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const bodies = [...(event.currentTarget as HTMLTableElement).tBodies];
  const ahead = by > 0 ? bodies.slice(place[0] + 1) : bodies.slice(0, place[0]).reverse();
  const box = ahead.map(({ rows }) => rows[0].cells[place[1]].querySelector("input")).find((each) => !each?.disabled);
  box?.focus();
  box?.select();
}

/** Fills from the cell with the cursor, over `rows` as they are shown. A block with a header row is left to open as a sheet. */
export function pasteCells(event: ClipboardEvent, { lab, list, columns }: RowTable, rows: readonly Row[]): void {
  const text = (event.clipboardData?.getData("text/plain") ?? "").replace(/\r?\n$/, "");
  const place = placeOf(event);
  const headers = text
    .split("\n", 1)[0]
    .toLowerCase()
    .split(/\s*[\t,;]\s*/);
  const hasHeader =
    text.includes("\n") && headers.length > 1 && columns.some(({ key }) => headers.includes(key.toLowerCase()));
  if (!place || !/[\t\n]/.test(text) || hasHeader) return;
  event.preventDefault();
  const block = Papa.parse<string[]>(text, { delimiter: "\t" }).data;
  const fields = columns.slice(place[1]);
  const lines = new Map(
    rows.slice(place[0], place[0] + block.length).map(({ key }, at) => [key, block[at].slice(0, fields.length)]),
  );
  const filled = lab.draft[list].rows.map((row) => {
    const values = lines.get(row.key)?.map((cell, at) => [fields[at].key, typedValue(fields[at], cell)]);
    return values ? { ...row, now: merged(row.now, Object.fromEntries(values)) } : row;
  });
  const [given, used] = [block, [...lines.values()]].map((each) => each.flat().length);
  const beyond = given > used ? ` ${pluralize(given - used, "cell")} fell outside the table.` : "";
  lab.edit(withRows(lab.draft, list, filled), `Pasted ${pluralize(used, "cell")}.${beyond}`);
}
