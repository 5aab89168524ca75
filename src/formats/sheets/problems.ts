/** What can be wrong with a sheet, and the words for it on the command line. A page has the problems themselves. */
import { firstFew, formatNumber, pluralize, printable, quoted } from "../../domain/core/text.ts";
import { columnLetters } from "./address.ts";
import type { Choice, Reading, Sheet, SheetProblem } from "./types.ts";

export const SHEET_LIMITS = {
  bytes: 10_000_000,
  /** All the parts of a workbook together. */
  unpackedBytes: 50_000_000,
  /** Its parser is slower than the others. */
  yamlLength: 2_000_000,
  tabs: 200,
  /** In a folder. */
  files: 20_000,
  rows: 100_000,
  columns: 1000,
  /** Counting the blanks before each row's last value. */
  cells: 2_000_000,
  /** No more of a header than this is compared, and no field of JSON has a longer name. */
  headerLength: 200,
  /** The header must be among these first rows. */
  headerRows: 100,
} as const;

/** Called as a sheet grows, so that an outsize one is refused before it is built. */
export function checkExtent(rows: number, columns: number, cells: number): void {
  if (rows > SHEET_LIMITS.rows) exceeds("The sheet has", "rows");
  if (columns > SHEET_LIMITS.columns) exceeds("The sheet has", "columns");
  if (cells > SHEET_LIMITS.cells) exceeds("The sheet has", "cells");
}

export function exceeds(subject: string, limit: keyof typeof SHEET_LIMITS, unit: string = limit): never {
  throw new SheetError(`${subject} more than ${formatNumber(SHEET_LIMITS[limit])} ${unit}, which is the limit.`);
}

/** A sheet that cannot be read or changed. */
export class SheetError extends Error {
  override readonly name = "SheetError";
  readonly problem: SheetProblem;

  constructor(detail: string, choice?: Choice) {
    super(detail);
    this.problem = { detail, ...(choice && { choice }) };
  }
}

export function unsavedFormula(text: string): string {
  const formula = text === "=" ? "here" : quoted(text);
  return `The formula ${formula} has no saved result that is up to date. Recalculate the sheet in a spreadsheet and save it.`;
}

const MAX_EXPLAINED = 1000;
export const MAX_NAMED = 12;

export const someOf = (words: readonly string[], conjunction?: string): string =>
  firstFew(words, MAX_NAMED, conjunction);

/** Rows as people count them: from 1, and for records without the header, which is not in the file. */
export function rowsNamed({ hasRecords, files }: Sheet, rows: readonly number[]): string {
  if (files?.[0])
    return `${rows.length === 1 ? "file" : "files"} ${someOf(rows.map((row) => printable(files[row - 1] ?? "")))}`;
  const [one, many, first] = hasRecords ? ["entry", "entries", 0] : ["row", "rows", 1];
  return `${rows.length === 1 ? one : many} ${someOf(rows.map((row) => String(row + first)))}`;
}

/** `aim` is what a value starts with to be for one sheet alone. */
function remedy(choice: Choice, aim: string): string {
  const flag = (name: string, value: string): string =>
    `--${name} ${/^[\p{L}\p{N}_.,:/=-]+$/u.test(value) ? value : `"${value.replace(/["$`]/g, "\\$&")}"`}`;
  const flags = (name: string, values: readonly string[], start = ""): string =>
    someOf(
      values.map((value) => flag(name, printable(aim + start + value))),
      "or",
    );
  switch (choice.option) {
    case "inferSlots":
      return "To take the slots from the sheet, use --infer-slots.";
    case "where":
      return `Keep rows with ${flags("where", choice.values, choice.key.replace(/(?<![<>=])$/, "="))}, which may be repeated.`;
    case "skipBadRows":
      return `To go on without those rows, use --skip-bad-rows${choice.field ? `, or without the column, ${flags("column", [`${choice.field}=`])}` : ""}.`;
    case "duel":
      return "To play with the sheet's own stats, start a duel with evenmatch init.";
    case "decimal":
      return "Name the decimal mark with --decimal point or --decimal comma.";
    case "encoding":
      return `Name its encoding, as with ${flags("encoding", choice.values)}.`;
    case "side":
      return `${choice.values.length > 1 ? "Choose with" : "To go on without this table, use"} ${flags("side", choice.values)}.`;
    case "sheet":
      return `Choose with ${flags("sheet", choice.values)}, which may be repeated to join them.`;
    case "column": {
      const [headers, start] = [choice.values.filter(Boolean), `${choice.field}=`];
      const named = choice.values[0] === "" ? [] : [flags("column", headers.length > 0 ? headers : ["HEADER"], start)];
      const none = choice.values.includes("") ? [`${flags("column", [start])} for none`] : [];
      return `Choose with ${[...named, ...none].join(", or ")}.`;
    }
  }
}

export function placeOf({ sheet, headers }: Reading, { row, column }: SheetProblem): string {
  if (sheet === null || row === undefined) return "";
  const place = rowsNamed(sheet, [row]).replace(/^./, (letter) => letter.toUpperCase());
  if (column === undefined) return `${place}: `;
  const title = headers[column] ?? "";
  if (sheet.hasRecords) return `${place}, field ${quoted(title)}: `;
  return `${place}, column ${columnLetters(column)}${title && ` (${quoted(title)})`}: `;
}

/** One line for each problem. A flag that settles many rows is named once, after them, as is a way to do without the table. */
export function explainProblems(reading: Reading, aim = "", isOptional = false): string[] {
  const closing = new Set<string>();
  const lines = reading.problems.map((problem) => {
    const line = placeOf(reading, problem) + problem.detail;
    if (problem.choice === undefined) return line;
    if (problem.row === undefined) return `${line} ${remedy(problem.choice, aim)}`;
    closing.add(remedy(problem.choice, aim));
    return line;
  });
  if (isOptional && reading.problems.every(({ choice }) => choice?.option !== "side"))
    closing.add(remedy({ option: "side", values: ["none"] }, aim));
  const unlisted = lines.splice(MAX_EXPLAINED).length;
  return [...lines, ...(unlisted > 0 ? [`${pluralize(unlisted, "more problem")} not listed.`] : []), ...closing];
}
