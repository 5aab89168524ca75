/** From cells to the values of an entry's fields. */
import { formatList, formatNumber, quoted } from "../../domain/core/text.ts";
import type { Layout } from "./body.ts";
import { type Kind, statColumns } from "./kind.ts";
import { MARKS, marksShown, valuesOf, valueUnder } from "./numbers.ts";
import { rowsNamed } from "./problems.ts";
import type { Cell, DecimalMark, Row, SheetProblem } from "./types.ts";
import { isBlank, keyOf, textIn } from "./vocabulary.ts";

/** One row on its way to being an entry. A field that is blank or bad has no value. */
export interface Draft {
  readonly row: number;
  readonly values: Record<string, Cell>;
  readonly problems: SheetProblem[];
}

export interface Notation {
  /** What settles the likes of 1,250. `null` when nothing does. */
  readonly read: DecimalMark | null;
  /** The mark for numbers that are written back. */
  readonly write: DecimalMark;
  readonly notes: readonly string[];
}

function textsIn(rows: readonly Row[], columns?: readonly number[]): string[] {
  return rows.flatMap((cells) =>
    (columns?.map((column) => cells[column]) ?? cells).filter((cell) => typeof cell === "string").map(textIn),
  );
}

/** Only the columns in use can settle a doubt: "1.2" elsewhere may be a version or a date. */
export function notationOf({ sheet, header, columns }: Layout, kind: Kind, asked?: DecimalMark): Notation {
  const rows = sheet.rows.slice(header + 1);
  const texts = textsIn(rows, statColumns(kind, columns));
  const shown = marksShown(texts);
  const doubtful = texts.filter((text) => /[.,]/.test(text) && valuesOf(text).length > 1);
  // Where the decimal mark is a comma, spreadsheets do not part cells with commas.
  const thousands = sheet.separator === "," && doubtful.length > 0 && doubtful.every((text) => text.includes(","));
  const read = asked ?? (shown.length === 1 ? shown[0] : shown.length === 0 && thousands ? "." : null);
  const elsewhere = sheet.format === "csv" && read === null ? marksShown(textsIn(rows.slice(0, 1000))) : [];
  const write =
    read ?? (elsewhere.length === 1 && sheet.separator !== "," ? elsewhere[0] : sheet.separator === ";" ? "," : ".");
  const [example] = doubtful;
  const notes = read && example ? [`Numbers such as ${quoted(example)} are read as ${valueUnder(example, read)}.`] : [];
  return { read, write, notes };
}

type Value = { readonly value?: Cell } | Pick<SheetProblem, "detail" | "choice">;

function numberIn(cell: Cell | undefined, mark: DecimalMark | null): Value {
  if (typeof cell === "number") return { value: cell };
  const text = textIn(cell);
  if (isBlank(text)) return {};
  const values = valuesOf(text);
  if (values.length === 1) return { value: values[0] };
  if (values.length > 1) {
    if (mark !== null) return { value: valueUnder(text, mark) ?? undefined };
    const detail = `${quoted(text)} could be ${formatList(values.toSorted((a, b) => a - b).map(String), "or")}.`;
    return { detail, choice: { option: "decimal", values: MARKS } };
  }
  if (text.startsWith("=")) {
    return { detail: `The formula ${quoted(text)} has no saved result. Open the sheet in a spreadsheet and save it.` };
  }
  const hint = /^\d{4}-\d\d-\d\d/.test(text) ? " The spreadsheet may have turned it into a date." : "";
  return { detail: `Expected a number, but got ${quoted(text)}.${hint}` };
}

function wordsIn(cell: Cell | undefined, required: boolean, separator: string | undefined): Value {
  const text = textIn(cell);
  if (separator !== undefined && /[\r\n]/.test(text) && text.split(separator).length > 2) {
    return { detail: `A stray quote seems to have joined several rows into ${quoted(text)}.` };
  }
  if (/^#(?:N\/A|REF!|NAME\?|VALUE!|DIV\/0!)$/.test(text))
    return { detail: `The formula here gives the error ${text}.` };
  if (text === "" || (!required && /^[-–—]$/.test(text))) return {};
  return { value: text.replace(/\s+/g, " ").normalize("NFC") };
}

/** An unquoted 4,5 or 1,200 makes two cells, and moves the rest of its row under the wrong headers. */
function overrun({ sheet, headers, header }: Layout, cells: Row, usualLength: number): string | null {
  const width = sheet.rows[header].length;
  if (sheet.format !== "csv" || cells.length <= width) return null;
  const texts = cells.map(textIn);
  const split = (text: string, column: number): boolean =>
    /^[+-]?\d+$/.test(text) && /^\d/.test(texts[column + 1] ?? "");
  const suspect = sheet.separator === "," && cells.length > usualLength && texts.some(split);
  if (!suspect && !texts.slice(width).some(Boolean)) return null;
  const cause = `A value with ${quoted(sheet.separator ?? "")} in it needs quotes around it.`;
  return `The row has ${formatNumber(cells.length)} cells, but the header has ${formatNumber(Math.min(width, headers.length))}. ${cause}`;
}

export function draftsOf(layout: Layout, body: readonly number[], kind: Kind, mark: DecimalMark | null): Draft[] {
  const { sheet, columns } = layout;
  const shortest = body.reduce((least, row) => Math.min(least, sheet.rows[row].length), Infinity);
  return body.map((row) => {
    const cells = sheet.rows[row];
    const draft: Draft = { row, values: {}, problems: [] };
    const tooLong = overrun(layout, cells, shortest);
    if (tooLong !== null) return { ...draft, problems: [{ row, detail: tooLong }] };
    for (const { name, type, required, choices } of kind.fields) {
      const column = columns[name];
      if (column === undefined) continue;
      const read =
        type === "number"
          ? numberIn(cells[column], mark)
          : wordsIn(cells[column], required || name === "name", sheet.separator);
      if ("detail" in read) draft.problems.push({ row, column, ...read });
      else if (read.value !== undefined) {
        const { value } = read;
        draft.values[name] =
          choices?.find((choice) => type === "text" && keyOf(String(choice)) === keyOf(String(value))) ?? value;
      } else if (required || (name === "name" && sheet.format !== "json"))
        draft.problems.push({ row, column, detail: `The ${name} is missing.` });
    }
    return draft;
  });
}

/** Past this share of a number, rounding would change the game, and the number stays an error. */
const MAX_ROUNDING = 0.02;
const DUST = 1e-12;

/** A formula gives the likes of 4.333333, and a stat may have fewer decimals. Returns the note that says so. */
export function roundStats({ sheet }: Layout, drafts: readonly Draft[], kind: Kind): string[] {
  const rows = new Set<number>();
  for (const { row, values } of drafts) {
    for (const { name, decimals, min = -Infinity, max = Infinity } of kind.fields) {
      const value = values[name];
      if (typeof value !== "number" || decimals === undefined) continue;
      const rounded = Number(value.toFixed(decimals));
      const change = Math.abs(rounded / value - 1);
      if (rounded < min || rounded > max || !(change > DUST && change <= MAX_ROUNDING)) continue;
      values[name] = rounded;
      rows.add(row);
    }
  }
  return rows.size > 0
    ? [`In ${rowsNamed(sheet, [...rows])} a stat is rounded to the decimals that the game allows.`]
    : [];
}
