/** A tab's cells. The range that a tab claims is ignored: only cells with values count. */
import { columnOf } from "../address.ts";
import { checkExtent, SHEET_LIMITS } from "../problems.ts";
import { checkRow } from "../splice.ts";
import type { Cell } from "../types.ts";
import { damaged, unpacksTooLarge } from "./archive.ts";
import { textOf, type Workbook } from "./workbook.ts";
import { element, elements, elementsIn, type XmlElement } from "./xml.ts";

export interface Range {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

const DAY = 86_400_000;

/** Such as "B2", "$B$2:C4", or whole columns or rows, as in "B:C" and "2:4". */
export function rangeIn(cells: string): Range {
  const spanOf = (indexes: number[]): number[] =>
    indexes.length > 0 ? [Math.min(...indexes), Math.max(...indexes)] : [0, Infinity];
  const [top, bottom] = spanOf((cells.match(/\d+/g) ?? []).map((digits) => Number(digits) - 1));
  const [left, right] = spanOf((cells.match(/[A-Z]+/g) ?? []).map(columnOf));
  return { top, left, bottom, right };
}

export function rangeOf({ attributes: { ref = "" } }: XmlElement): Range {
  return /^[A-Z]{1,3}[1-9]\d{0,6}(?::[A-Z]{1,3}[1-9]\d{0,6})?$/.test(ref) ? rangeIn(ref) : damaged();
}

/** A row or a cell that gives no place follows the one before. */
function* placed(xml: string, name: string, indexOf: (place: string) => number): Generator<[number, XmlElement]> {
  let index = -1;
  for (const found of elements(xml, name)) {
    index = found.attributes.r === undefined ? index + 1 : indexOf(found.attributes.r);
    yield [Number.isSafeInteger(index) && index >= 0 ? index : damaged(), found];
  }
}

export function rowsIn(xml: string): Generator<[row: number, XmlElement]> {
  return placed(xml, "row", (place) => Number(place) - 1);
}

export function cellsIn(row: XmlElement): Generator<[column: number, XmlElement]> {
  return placed(row.inner, "c", (place) => columnOf(/^[A-Z]*/.exec(place)?.[0] ?? ""));
}

/** Every cell of a tab, and where in the tab's XML its offsets count from. */
export function* cellsOf(xml: string): Generator<[row: number, column: number, cell: XmlElement, at: number]> {
  if (!xml.includes("sheetData")) damaged();
  for (const [row, line] of rowsIn(xml))
    for (const [column, cell] of cellsIn(line)) yield [row, column, cell, line.innerStart];
}

/** A stat that a spreadsheet has turned into a date must not pass for its day number, so dates become text. */
function dateText(days: number, epoch: number): string {
  const date = new Date(epoch + Math.round(days * DAY));
  return Number.isNaN(date.getTime()) ? "#####" : date.toISOString().slice(0, 16).replace("T00:00", "");
}

/** The cells of an array formula or a data table, of which only the first holds it. */
export function rangeFilledBy(formula: XmlElement): Range | undefined {
  return /^(?:array|dataTable)$/.test(formula.attributes.t ?? "") ? rangeOf(formula) : undefined;
}

/** A formula whose result is missing or not to be trusted is no blank and no number, so it is given as its text. */
function valueIn(cell: XmlElement, { sharedTexts, styles, epoch, uncalculated }: Workbook): Cell {
  const { t: type = "n", s: style = "0" } = cell.attributes;
  if (type === "inlineStr") return textOf(cell.inner);
  const saved = element(cell.inner, "v")?.content;
  const unsaved = saved === undefined || (saved === "" && type !== "str");
  const formula = unsaved || uncalculated ? element(cell.inner, "f") : undefined;
  if (formula) return `=${formula.content}`;
  if (unsaved) return "";
  if (type === "s") return sharedTexts[Number(saved)] ?? damaged();
  if (type === "b") return saved === "0" ? "FALSE" : "TRUE";
  if (type !== "n" || !Number.isFinite(Number(saved))) return saved;
  if (styles[Number(style)] === "date") return dateText(Number(saved), epoch);
  // Spreadsheets show 15 digits and store 17.
  const shown = (value: number): number => Number(value.toPrecision(15));
  // A fourth decimal keeps 1.125% from being taken for thousands.
  return styles[Number(style)] === "percent"
    ? `${shown(Number(saved) * 100)}%`.replace(/(?<=\.\d{3})%/, "0%")
    : shown(Number(saved));
}

/** With `topOnly`, the rows that may hold the header, whatever the size of the rest: the tab may not be the one wanted. */
export function gridOf(xml: string, workbook: Workbook, topOnly: boolean): Cell[][] {
  const rows: Cell[][] = [];
  const unsaved: [Range, Cell][] = [];
  let [cells, characters] = [0, 0];
  const put = (row: number, column: number, value: Cell): void => {
    if (value === "" || (topOnly && column >= SHEET_LIMITS.columns)) return;
    cells += Math.max(1, column + 1 - (rows[row]?.length ?? 0));
    checkRow(row, column + 1, cells);
    // Shared text is stored once, however many cells repeat it.
    characters += typeof value === "string" ? value.length : 0;
    if (characters > SHEET_LIMITS.unpackedBytes) unpacksTooLarge();
    while (rows.length <= row) rows.push([]);
    while (rows[row].length < column) rows[row].push("");
    rows[row][column] = value;
  };

  for (const [row, column, cell] of cellsOf(xml)) {
    if (topOnly && row >= SHEET_LIMITS.headerRows) break;
    const value = valueIn(cell, workbook);
    put(row, column, value);
    const formula = !topOnly && typeof value === "string" && value[0] === "=" && element(cell.inner, "f");
    const filled = formula && rangeFilledBy(formula);
    if (filled) unsaved.push([filled, value]);
  }
  for (const [{ top, left, bottom, right }, text] of unsaved) {
    for (let row = top; row <= bottom; row++) for (let column = left; column <= right; column++) put(row, column, text);
  }
  // A cell merged down several rows, such as a slot beside its items, holds for each of them.
  // Some spreadsheets keep what the other cells of a merge once held, which nobody can see.
  for (const { top, left, bottom, right } of elementsIn(xml, "mergeCells", "mergeCell").map(rangeOf)) {
    const value = rows[top]?.[left] ?? "";
    for (let row = top; row <= Math.min(bottom, rows.length - 1); row++) {
      checkExtent(0, 0, ++cells);
      rows[row].fill("", left, right + 1);
      put(row, left, value);
    }
  }
  return rows;
}
