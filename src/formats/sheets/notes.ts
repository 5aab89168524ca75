/** What a reading tells of itself, so that nothing is assumed in silence. */

import { formatList, pluralize, quoted, said } from "../../domain/core/text.ts";
import { columnLetters } from "./address.ts";
import { columnType, isNumeric, isPacked, PERCENT } from "./cells.ts";
import { packedNote, titleOf } from "./columns.ts";
import { extraFieldOf } from "./extras.ts";
import { statColumns, statsOf } from "./kind.ts";
import type { Layout } from "./layout.ts";
import { MAX_NAMED, rowsNamed, someOf } from "./problems.ts";
import type { Cell, Column, Row } from "./types.ts";
import { isBlank, keyOf, textIn } from "./vocabulary.ts";

const MAX_SPELT_OUT = 5;

function cellsOf({ sheet }: Layout, body: readonly number[], column: number): Cell[] {
  return body.map((row) => sheet.rows[row][column] ?? "");
}

/** The table's columns that hold something and give no field. */
export function unusedColumns(layout: Layout, body: readonly number[], used: readonly number[]): Column[] {
  return layout.headers.flatMap((header, column) => {
    const type =
      !used.includes(column) && !layout.foreign.includes(column) && columnType(cellsOf(layout, body, column));
    return type ? { column, header, type } : [];
  });
}

/** Rows whose stats are left at the default in ways that may be slips. A blank or a dash is plainly meant. */
export function gapNotes({ sheet, columns, kind }: Layout, body: readonly number[]): string[] {
  const stats = statColumns(kind, columns);
  const mixed = stats.filter((column) => body.some((row) => Math.abs(Number(sheet.rows[row][column])) > 1));
  const about = (gap: string, has: (cells: Row) => boolean, reading = "so the default applies"): string[] => {
    const rows = body.filter((row) => has(sheet.rows[row]));
    return rows.length > 0 ? [`In ${rowsNamed(sheet, rows)} ${gap}, ${reading}.`] : [];
  };
  const isNull = (text: string): boolean => /^n/i.test(text) && isBlank(text);
  const needsStats = stats.length > 0 && !kind.needsNoStats && !kind.counted?.length;
  const isStray = (cells: Row): boolean => mixed.some((column) => PERCENT.test(textIn(cells[column])));
  return [
    ...about("a stat is given as n/a, none or null", (cells) => stats.some((column) => isNull(textIn(cells[column])))),
    ...about("the line ends early", (cells) => sheet.format === "csv" && stats.some((at) => at >= cells.length)),
    ...about("no stat is given", (cells) => needsStats && stats.every((column) => textIn(cells[column]) === "")),
    ...about("a percentage stands among plain numbers", isStray, "and is read as a share of 1"),
  ];
}

/** Two stray quotes make one cell of all that lies between them, and the rows in it vanish. */
export function strayQuoteNotes({ sheet: { rows, separator }, header, headers }: Layout): string[] {
  if (separator === undefined) return [];
  // Some programs leave the blank cells off the end of a row.
  const shortest = rows
    .slice(header + 1)
    .reduce((least, { length }) => (length > 2 ? Math.min(least, length) : least), headers.length - 1);
  const isRow = (line: string): boolean => line.split(separator).length >= Math.max(2, shortest);
  const swallows = (cell: Cell): boolean =>
    String(cell)
      .split(/[\r\n]/)
      .some((line, at) => at > 0 && isRow(line));
  const places = rows.flatMap((cells, row) =>
    cells.flatMap((cell, column) => (swallows(cell) ? `${columnLetters(column)}${row + 1}` : [])),
  );
  if (places.length === 0) return [];
  const subject = places.length > 1 ? `cells ${someOf(places)} run` : `cell ${places[0]} runs`;
  return [
    `Warning: the ${subject} over lines that look like rows. If a stray quote joined them, those rows were not read.`,
  ];
}

export function columnNotes(layout: Layout, body: readonly number[], unused: readonly Column[]): string[] {
  const { sheet, headers, columns, foreign, tabs, kind, extras, options } = layout;
  const titleAt = (column: number): string => titleOf(layout, column);
  const titles = (some: readonly number[]): string => someOf(some.map(titleAt));
  const used = kind.fields.filter(({ name }) => Object.hasOwn(columns, name));
  // In a long list, only the headers that differ from their fields are worth a look.
  const isPlain = (name: string): boolean =>
    headers[columns[name]] === name ||
    (used.length > MAX_SPELT_OUT && keyOf(headers[columns[name]].replace(/^.*stats\./i, "")) === keyOf(name));
  const shown = used.filter(({ name }, at) => at < MAX_NAMED || !isPlain(name));
  const sources = shown.map(({ name }) => (isPlain(name) ? name : `${name} from ${titleAt(columns[name])}`));
  for (const field of new Set(extras.map((each) => each.field))) {
    const own = extras.filter((each) => each.field === field).map(({ column }) => column);
    sources.push(keyOf(headers[own[0]]).startsWith(keyOf(field)) ? field : `${field} from ${titles(own)}`);
  }
  if (shown.length < used.length) sources.push(`${used.length - shown.length} more`);
  const place = tabs.length > 1 ? ` in the tab ${quoted(sheet.tab ?? "")}` : "";

  const stats = statsOf(kind);
  const numeric = unused.flatMap(({ column, type }) => (isNumeric(type) ? column : []));
  const known = stats.length > 0 && stats.length <= MAX_SPELT_OUT ? ` The game has only ${someOf(stats)}.` : "";
  const prose = unused.filter(({ header }) => kind.formulas?.includes(extraFieldOf(header, kind) ?? ""));
  const packed = unused.find(({ column }) => isPacked(cellsOf(layout, body, column)));
  const isGap = (column: number): boolean => headers[column] === "" && !columnType(cellsOf(layout, body, column));
  const gap = headers.findIndex((_, column) => column > columns.name && isGap(column));
  const isShort = (column: number): boolean => textIn(cellsOf(layout, body, column).at(-1)) === "";
  const apart = stats.filter((stat) => gap >= 0 && columns[stat] > gap && isShort(columns[stat]));
  const hasPercent = (column: number): boolean =>
    cellsOf(layout, body, column).some((cell) => PERCENT.test(textIn(cell)));
  const inPoints = statColumns(kind, columns).filter((column) => headers[column].includes("%") && !hasPercent(column));
  const defaulted = kind.fields.filter((field) => stats.includes(field.name) && "default" in field && !field.isEffort);
  const absent = ["name", ...defaulted.map(({ name }) => name)].filter(
    (name) => !Object.hasOwn(columns, name) && options.column?.[name] !== "",
  );
  return said(
    `Read ${pluralize(body.length, kind.noun)}${place}: ${formatList(sources)}.`,
    numeric.length > 0 && `Numeric columns left unused: ${titles(numeric)}.${known}`,
    prose.length > 0 && `Not read as formulas: ${titles(prose.map(({ column }) => column))}.`,
    packed && packedNote(layout, packed.column),
    foreign.length > 0 && `Left out another table, in columns ${someOf(foreign.map(columnLetters))}.`,
    ...apart.map(
      (stat) =>
        `Warning: ${titleAt(columns[stat])} stands past an empty column and ends early. If it is another table's, use --column ${stat}= to leave it out.`,
    ),
    inPoints.length > 0 && `The numbers under ${titles(inPoints)} have no % sign, so 25 is read as 25 and not as 0.25.`,
    absent.length > 0 && `No column gives ${someOf(absent, "or")}, so every ${kind.noun} has the default.`,
  );
}
