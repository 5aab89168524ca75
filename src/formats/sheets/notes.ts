/** What a reading tells of itself, so that nothing is assumed in silence. */
import { formatList, pluralize, quoted } from "../../domain/core/text.ts";
import { columnLetters } from "./address.ts";
import type { Layout } from "./body.ts";
import { type Kind, statColumns, statsOf } from "./kind.ts";
import { valuesOf } from "./numbers.ts";
import { rowsNamed, someOf } from "./problems.ts";
import type { Row } from "./types.ts";
import { isBlank, textIn } from "./vocabulary.ts";

const SAMPLED = 50;

function titleOf({ headers }: Layout, column: number): string {
  return headers[column] ? quoted(headers[column]) : `column ${columnLetters(column)}`;
}

function isNumeric({ sheet }: Layout, body: readonly number[], column: number): boolean {
  const texts = body
    .map((row) => textIn(sheet.rows[row][column]))
    .filter((text) => !isBlank(text))
    .slice(0, SAMPLED);
  return texts.filter((text) => valuesOf(text.replace(/ ?%$/, "")).length > 0).length * 2 > texts.length;
}

/** Rows whose stats are left at the default in ways that may be slips. A blank or a dash is plainly meant. */
export function gapNotes({ sheet, columns }: Layout, body: readonly number[], kind: Kind): string[] {
  const stats = statColumns(kind, columns);
  const gaps: Record<string, (cells: Row) => boolean> = {
    "a stat is given as n/a, none or null": (cells) =>
      stats.some((column) => /^n/i.test(textIn(cells[column])) && isBlank(textIn(cells[column]))),
    "the line ends early": (cells) => sheet.format === "csv" && stats.some((column) => column >= cells.length),
    "no stat is given": (cells) => stats.length > 0 && stats.every((column) => textIn(cells[column]) === ""),
  };
  return Object.entries(gaps).flatMap(([gap, has]) => {
    const rows = body.filter((row) => has(sheet.rows[row]));
    return rows.length > 0 ? [`In ${rowsNamed(sheet, rows)} ${gap}, so the default applies.`] : [];
  });
}

export function columnNotes(layout: Layout, body: readonly number[], kind: Kind, tabs: readonly string[]): string[] {
  const { sheet, headers, columns } = layout;
  const used = kind.fields.filter(({ name }) => name in columns);
  const sources = used.map(({ name }) => `${name} from ${titleOf(layout, columns[name])}`);
  const place = tabs.length > 1 ? ` in the tab ${quoted(sheet.tab ?? "")}` : "";
  const notes = [`Read ${pluralize(body.length, kind.noun)}${place}: ${formatList(sources)}.`];

  const stats = statsOf(kind);
  const unused = [...headers.keys()].filter(
    (column) => !Object.values(columns).includes(column) && isNumeric(layout, body, column),
  );
  if (unused.length > 0) {
    const modelled = stats.length > 0 ? ` Only ${formatList(stats)} ${stats.length > 1 ? "are" : "is"} modelled.` : "";
    notes.push(
      `Numeric columns left unused: ${formatList(unused.map((column) => titleOf(layout, column)))}.${modelled}`,
    );
  }
  const absent = ["name", ...stats].filter((name) => !(name in columns));
  if (absent.length > 0) notes.push(`No column gives ${someOf(absent, "or")}, so every ${kind.noun} has the default.`);
  if (sheet.encoding === "windows-1252") {
    notes.push("The file is not UTF-8, and was read as Windows-1252. If names look wrong, save it as UTF-8.");
  }
  return notes;
}
