/** CSV and its kin. It is split here, not by a library, because editing in place needs the offset of every cell. */
import { SHEET_LIMITS, SheetError } from "./problems.ts";
import { type Changes, changesOf, checkRow, insertion, type Splice, spliced, widthOf } from "./splice.ts";
import type { Candidate, Cell, TextFile } from "./types.ts";

const SEPARATORS = [",", ";", "\t", "|"];

/** Colons part cells only if the first line has no other separator, and a colon that is not as in "Gear: v2" or 12:30. */
const HAS_COLONS = /^[\r\n]*(?![\r\n]|.*[,;\t|]).*?(?<!\d):\S/;

/** No spreadsheet pads a line to more cells than this. */
const LONGEST_LINE = 16_384;

/** More blank columns than this at the end of a line are padding, and no part of the sheet. */
const SPARE_COLUMNS = 16;

/** Excel's way to name the separator. It shows no row for this line. */
const DECLARATION = /^"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n?|\n|$)/i;

interface Source {
  readonly text: string;
  readonly start: number;
  readonly separator: string;
}

interface Token {
  readonly start: number;
  readonly end: number;
  readonly value: string;
  readonly quoting: "none" | "closed" | "unclosed";
}

function endsCell({ text, separator }: Source, at: number): boolean {
  return at >= text.length || text[at] === separator || text[at] === "\n" || text[at] === "\r";
}

function pastSpaces({ text, separator }: Source, from: number): number {
  let at = from;
  while (text[at] === " " && separator !== " ") at++;
  return at;
}

/** Quotes count only where they wrap the whole cell, so `"Lucky" Coin` and `12" Blade` are plain text. */
function tokenAt(source: Source, start: number): Token {
  const { text } = source;
  const open = pastSpaces(source, start);
  let quoting: Token["quoting"] = "none";
  if (text[open] === '"') {
    let close = text.indexOf('"', open + 1);
    while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
    const end = pastSpaces(source, close + 1);
    if (close < 0) quoting = "unclosed";
    else if (endsCell(source, end)) {
      return { start, end, value: text.slice(open + 1, close).replaceAll('""', '"'), quoting: "closed" };
    }
  }
  let end = start;
  while (!endsCell(source, end)) end++;
  return { start, end, value: text.slice(start, end), quoting };
}

/** A line with too many cells is cut one past the longest, and is the last. */
function* linesOf(source: Source): Generator<Token[]> {
  const { text, separator } = source;
  for (let at = source.start; at < text.length; ) {
    const line = [tokenAt(source, at)];
    for (at = line[0].end; text[at] === separator && line.length <= LONGEST_LINE; ) {
      line.push(tokenAt(source, at + 1));
      at = line[line.length - 1].end;
    }
    yield line;
    if (line.length > LONGEST_LINE) return;
    at += text.startsWith("\r\n", at) ? 2 : 1;
  }
}

/** With `topOnly`, the rows that may hold the header, unchecked: the separator may not be the right one. */
function rowsOf(source: Source, topOnly = false): string[][] {
  const rows: string[][] = [];
  let [width, cells] = [0, 0];
  for (const line of linesOf(source)) {
    rows.push(line.map(({ value }) => value));
    const filled = line.findLastIndex(({ value }) => value !== "") + 1;
    [width, cells] = [Math.max(width, filled), cells + filled];
    if (topOnly && rows.length === SHEET_LIMITS.headerRows) break;
    if (topOnly) continue;
    checkRow(rows.length - 1, line.length > LONGEST_LINE ? line.length : width, cells);
    if (line.some(({ quoting }) => quoting === "unclosed"))
      throw new SheetError(`A quote opens in row ${rows.length} and is never closed.`);
  }
  const padded = rows.find(({ length }) => length > Math.min(width + SPARE_COLUMNS, SHEET_LIMITS.columns));
  // A line that is longer than the rest stays so, since a comma that lacks its quotes may have made it so.
  const kept = Math.min(width, SHEET_LIMITS.columns);
  return padded ? rows.map((row) => row.slice(0, row.length > padded.length ? kept + 1 : kept)) : rows;
}

function written(value: Cell | boolean, separator: string, like: Token | undefined): string {
  const text = String(value);
  const needsQuotes = /["\r\n]/.test(text) || text.includes(separator);
  return needsQuotes || like?.quoting === "closed" ? `"${text.replaceAll('"', '""')}"` : text;
}

function editedText(source: Source, changes: Changes): string {
  const { text, separator } = source;
  const oldWidth = widthOf(linesOf(source));
  const reach = (row: number): number => Math.max(-1, ...(changes.get(row)?.keys() ?? [])) + 1;
  const width = [...changes.keys()].reduce((most, row) => Math.max(most, reach(row)), oldWidth);
  const height = ([...changes.keys()].at(-1) ?? -1) + 1;
  const splices: Splice[] = [];
  let [row, end, newline] = [0, source.start, "\n"];
  let model: Token[] = [];

  for (const line of linesOf(source)) {
    const changed = changes.get(row);
    for (const [column, value] of changed ?? []) {
      if (column < line.length) splices.push({ ...line[column], text: written(value, separator, line[column]) });
    }
    end = line[line.length - 1].end;
    // Full rows stay full, since many programs refuse a ragged file.
    const isFull = line.length === oldWidth || (changed !== undefined && line[0].start === end);
    for (let column = line.length; column < (isFull ? width : reach(row)); column++) {
      splices.push(insertion(end, separator + written(changed?.get(column) ?? "", separator, undefined)));
    }
    if (end < text.length) newline = text.startsWith("\r\n", end) ? "\r\n" : text[end];
    if (line.length === oldWidth) model = line;
    row++;
  }
  for (; row < height; row++) {
    const cells = Array.from({ length: width }, (_, column) =>
      written(changes.get(row)?.get(column) ?? "", separator, model[column]),
    );
    splices.push(insertion(end, newline + cells.join(separator)));
  }
  return spliced(text, splices);
}

/** The text under each separator that it may have. Only the right one gives a header. */
export function delimitedCandidates({ text, encoding, saved }: TextFile): Candidate[] {
  const declared = DECLARATION.exec(text);
  const separators = HAS_COLONS.test(text) ? [...SEPARATORS, ":"] : SEPARATORS;
  return (declared ? [declared[1]] : separators).map((separator) => {
    const source = { text, separator, start: declared?.[0].length ?? 0 };
    return {
      tab: null,
      top: () => rowsOf(source, true),
      open() {
        const rows = rowsOf(source);
        return {
          format: "csv",
          tab: null,
          rows,
          separator,
          encoding,
          edited: (edits) => saved(editedText(source, changesOf(rows, edits))),
        };
      },
    };
  });
}
