/** Which rows under the header are entries, and which of those `where` keeps. */
import { pluralize, quoted, said } from "../../domain/core/text.ts";
import { groupedBy } from "../../domain/lab/traits.ts";
import { isNumberOrDice, PERCENT, valuesOf, valueUnder, WHICH_MARK } from "./cells.ts";
import { columnNamed, labelsOf, titleOf } from "./columns.ts";
import { statColumns } from "./kind.ts";
import type { Layout } from "./layout.ts";
import { rowsNamed, SheetError, someOf } from "./problems.ts";
import { KEY_HEADER } from "./records.ts";
import { hasOpenSlots, isSlotWord } from "./slots.ts";
import type { Cell, Choice, Reading, Row, SheetOptions } from "./types.ts";
import { bodyPartOf, isBlank, isUnworn, keyOf, listNamed, slotKey, textIn } from "./vocabulary.ts";

const TOTAL = /^(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt):?$/i;
const SUMMARY = /^(?:average|avg|mean|median|min|max|count):?$/i;
export const COMMENT = /^(?:#(?!\d)|\/\/)/;
/** Blank, or a line drawn in text: a Markdown table's rule or a code fence. */
const RULE = /^(?:[-=:_+ ]*|```\w*)$/;
const UNIT = /^(?:[([].*[)\]]|pts|points|[\p{Sc}%])$/iu;
const TYPE = /^(?:u?int(?:eger|\d+)?|long|short|byte|number|float|double|str(?:ing)?|text|bool(?:ean)?)\??(?:\[\])?$/i;
const MAX_DESCRIBING = 6;
const MAX_KINDS = 24;
/** Fewer cells that count upwards, or are all equal, may be an entry's number and its stats. */
const MIN_NUMBERED = 6;

/** How many rows under the header describe its columns, as one of types does, and the full rows of words around that. */
function describingRows({ sheet, header, headers }: Layout): number {
  const rows = sheet.rows
    .slice(header + 1, header + 1 + MAX_DESCRIBING)
    .map((cells) => cells.map(textIn).filter(Boolean));
  const isTypes = (texts: string[]): boolean =>
    texts.filter((text) => TYPE.test(text)).length * 2 >= Math.max(1, texts.length);
  const isWords = (texts: string[]): boolean => texts.length * 2 > headers.length && !texts.some(isNumberOrDice);
  const count = [...rows, []].findIndex((texts) => !isTypes(texts) && !isWords(texts));
  return rows.slice(0, count).some(isTypes) ? count : 0;
}

const repeatsHeader = ({ headers }: Layout, texts: readonly string[], column: number): boolean =>
  keyOf(texts[column] ?? "") === keyOf(headers[column]);

/** Whether a row has other headers, over the `numeric` columns too. */
function isOtherHeader(layout: Layout, cells: Row, numeric: ReadonlySet<number>): boolean {
  const [{ columns }, titles] = [layout, cells.map(textIn)];
  const repeats = (column: number): boolean => repeatsHeader(layout, titles, column);
  const words = new Set(titles.filter((text, at) => numeric.has(at) && /\p{L}/u.test(text) && !isBlank(text)));
  if (words.size < 2 || titles.some(isNumberOrDice) || Object.values(columns).every(repeats)) return false;
  // An unfinished row, such as "Mimic, TBD, varies", has neither a list's word for its name nor a header of the first.
  return listNamed(titles[columns.name] ?? "") !== undefined || titles.some((text, at) => text && repeats(at));
}

/** The row of the gap or the title that another table starts with, or else Infinity. */
function nextTable(layout: Layout): number {
  const [{ sheet, header }, numeric] = [layout, new Set<number>()];
  const { rows } = sheet;
  for (let row = header + 1; row < rows.length - 1; row++) {
    const isApart = rows[row - 1]?.filter(textIn).length < 2 && rows[row + 1].some(isNumberOrDice);
    if (isApart && isOtherHeader(layout, rows[row], numeric)) return row - 1;
    // The first entries show which columns have numbers.
    if (row <= header + MAX_DESCRIBING)
      for (const [at, cell] of rows[row].entries()) if (isNumberOrDice(cell)) numeric.add(at);
  }
  return Infinity;
}

/** Why a row that is not blank is no entry. */
function reasonToSkip(layout: Layout, row: number, followsBlank: boolean): string | null {
  const { sheet, header, headers, columns, kind } = layout;
  const texts = sheet.rows[row].map(textIn);
  const filled = texts.filter((text) => text !== "");
  const used = Object.values(columns).map((column) => texts[column] ?? "");
  // Teams need no names, and then have only their members.
  if (used.length === 0) return null;
  if (used.every(isBlank))
    return `blank in every column used (${someOf(Object.values(columns).map((at) => titleOf(layout, at)))})`;
  if (row === header + 1 && used.every((text) => isBlank(text) || UNIT.test(text))) return "units";
  if (Object.values(columns).every((column) => repeatsHeader(layout, texts, column))) return "the header again";
  // A row may number the columns, or part the table with one number in every cell.
  const runsBy = (step: number): boolean => filled.every((text, at) => text === String(Number(filled[0]) + at * step));
  const isWorded = (cells: Row): boolean => /\p{L}/u.test(textIn(cells[columns.name]));
  if (filled.length >= MIN_NUMBERED && [0, 1].some(runsBy) && sheet.rows.slice(header + 1).some(isWorded))
    return runsBy(1) ? "the columns' numbers" : "a divider";

  const required = kind.fields.filter((field) => field.required && field.name in columns);
  // With no slot column, only the stats can tell an item from a heading or a total.
  const incomplete =
    required.some(({ name }) => !texts[columns[name]]) ||
    (required.length === 1 && filled.length === 1 && !kind.needsNoStats);
  const label = filled.find((text) => /\p{L}/u.test(text)) ?? "";
  // An item may well be called Total, and a player Average.
  if (incomplete ? TOTAL.test(label) || SUMMARY.test(label) : required.length < 2 && TOTAL.test(label)) {
    return "a total";
  }
  const alone = filled.length === 1 && headers.filter(Boolean).length > 1;
  if (/^(?:##|# |\/\/ )/.test(filled[0]) || (COMMENT.test(filled[0]) && (incomplete || alone))) return "a comment";
  // A name alone is a whole player, unless it stands apart from the table.
  return alone && (incomplete || followsBlank) ? "a heading or a remark" : null;
}

/** Why a row in good form is still no entry: a game's data also has spare rows, and things that nobody wears. */
function reasonToLeave(
  { sheet, headers, columns, kind, options: { inferSlots, needs } }: Layout,
  row: number,
): string | null {
  const textAt = (column: number): string => textIn(sheet.rows[row][column]);
  const stats = statColumns(kind, columns).map(textAt);
  const isIdle = stats.every((text) => isBlank(text) || valuesOf(text)[0] === 0);
  const isKeyed = headers[0] === KEY_HEADER && /\p{L}/u.test(textAt(0));
  const hasName =
    columns.name === undefined ||
    isKeyed ||
    (needs?.length ? !isBlank(textAt(columns.name)) : textAt(columns.name) !== "");
  if (!hasName && isIdle && (stats.length > 0 || kind.slots) && !textAt(columns.bot)) return "an unnamed placeholder";
  if (!kind.slots || columns.slot === undefined || !hasName) return null;
  const slot = textAt(columns.slot);
  const isNoSlot = isBlank(slot) || (isUnworn(slot) && !isSlotWord(slot, kind));
  const isLeft = hasOpenSlots(kind)
    ? isNoSlot
    : /^none$/i.test(slot) || (isIdle && (inferSlots ? isBlank(slot) : isNoSlot));
  return isLeft ? "no equipment" : null;
}

export function entryRows(layout: Layout): number[] {
  const { sheet, header, headers, columns, notes } = layout;
  const takesTwo = headers.some((title, column) => title !== "" && title !== textIn(sheet.rows[header][column]));
  const isHeader = (row: number): boolean =>
    headers.some(Boolean) && (row === header || (takesTwo && row === header - 1));
  const blank = (row: number): boolean => (sheet.rows[row] ?? []).every((cell) => RULE.test(textIn(cell)));
  const described = sheet.hasRecords ? 0 : describingRows(layout);
  const end = sheet.hasRecords ? Infinity : nextTable(layout);
  function reasonAt(row: number): string | null {
    if (row >= end) return "another table, which needs a tab or a file of its own";
    if (row <= header + described) return row <= header ? "above the header" : "types and remarks";
    // Records have no headings or totals.
    return (!sheet.hasRecords && reasonToSkip(layout, row, blank(row - 1))) || reasonToLeave(layout, row);
  }
  const filled = [...sheet.rows.keys()].filter((row) => !isHeader(row) && !blank(row));
  const groups = groupedBy(filled, reasonAt);
  for (const rows of groups.filter(([row]) => reasonAt(row))) {
    const cells = sheet.rows[rows[0]];
    const first = quoted([cells[columns.name], ...cells].map(textIn).find(Boolean) ?? "");
    notes.push(`Skipped ${rowsNamed(sheet, rows)} (${first}${rows.length > 1 ? ", ..." : ""}): ${reasonAt(rows[0])}.`);
  }
  return groups.find(([row]) => !reasonAt(row)) ?? [];
}

/** What a key of `where` may end in. */
export const OPERATOR = /(?:!=|[<>]=?)$/;

const COMPARISONS: Readonly<Record<string, (value: number, bound: number) => boolean>> = {
  "<": (value, bound) => value < bound,
  "<=": (value, bound) => value <= bound,
  ">": (value, bound) => value > bound,
  ">=": (value, bound) => value >= bound,
};

/** The ways in which a text is the same as another. One that could be two numbers equals a wanted one as neither. */
function likenessesOf(text: string, isWanted = false): string[] {
  const numbers = valuesOf(text);
  return said(
    `text ${text.toLowerCase()}`,
    (isWanted ? numbers.length > 0 : numbers.length === 1) && `number ${numbers[0]}`,
    // Signs tell "S+" from "S", so only plain words are compared loosely.
    /^[\p{L} _]+$/u.test(text) && `word ${slotKey(text)}`,
  );
}

/** Every number that a cell could be: none for text, and two for the likes of 1,250 unless `decimal` settles it. */
function numbersIn(cell: Cell, { decimal }: SheetOptions): number[] {
  if (typeof cell === "number") return [cell];
  const text = textIn(cell).replace(PERCENT, "");
  const values = valuesOf(text);
  const settled = decimal && values.length > 1 ? [valueUnder(text, decimal) ?? values[0]] : values;
  return settled.map((value) => (PERCENT.test(textIn(cell)) ? value / 100 : value));
}

function comparison(operator: string, wanted: string, options: SheetOptions): (cell: Cell) => boolean {
  const [bound] = numbersIn(wanted, options);
  if (bound === undefined) throw new SheetError(`A filter with ${operator} needs a number, but got ${quoted(wanted)}.`);
  return (cell) => {
    const [verdict = false, other = verdict] = numbersIn(cell, options).map((each) =>
      COMPARISONS[operator](each, bound),
    );
    if (verdict === other) return verdict;
    throw new SheetError(`The filter cannot tell what number ${quoted(textIn(cell))} is.`, WHICH_MARK);
  };
}

/** Each filter's column, its operator and its values. Throws `SheetError`. */
export function filtersOf(
  { headers, columns }: Pick<Reading, "headers" | "columns">,
  { where = {} }: SheetOptions,
): { column: number; operator: string; values: readonly string[] }[] {
  return Object.entries(where).map(([key, values]) => {
    const operator = headers.includes(key) ? "" : (OPERATOR.exec(key)?.[0] ?? "");
    const title = key.slice(0, key.length - operator.length).trim();
    const named = columnNamed(headers, title);
    const column = typeof named === "string" && Object.hasOwn(columns, title) ? columns[title] : named;
    if (typeof column === "string") throw new SheetError(`The rows cannot be filtered. ${column}`);
    return { column, operator, values };
  });
}

/** A filter that would keep no more of these rows than the limit: by the first column of a few kinds, or else by a bound. */
export function filterWithin(
  { sheet, headers, kind: { max: most } }: Layout,
  body: readonly number[],
): Choice | undefined {
  const bounds: Choice[] = [];
  for (const [column, key] of labelsOf(headers).entries()) {
    const texts = body.map((row) => textIn(sheet.rows[row][column]));
    const kinds = [...new Set(texts)];
    const isFew = (kind: string): boolean => kind !== "" && texts.filter((text) => text === kind).length <= most;
    const values = kinds.length <= MAX_KINDS && !kinds.includes("") ? kinds.filter(isFew) : [];
    if (values.length > 1) return { option: "where", key, values };
    const numbers = texts.flatMap((text) => valuesOf(text)).sort((a, b) => a - b);
    if (texts.every((text) => valuesOf(text).length < 2) && numbers[0] < numbers[most])
      bounds.push({ option: "where", key: `${key}<`, values: [String(numbers[most])] });
  }
  return bounds[0];
}

/** Throws `SheetError` for a filter that cannot be applied, or that keeps nothing. */
export function filtered(layout: Layout, all: readonly number[]): readonly number[] {
  const { sheet, headers, columns, kind, options, notes } = layout;
  const filters = filtersOf(layout, options);
  let body = all;
  for (const { column, operator, values } of filters) {
    const wanted = new Set(values.flatMap((value) => likenessesOf(value.trim(), true)));
    // The slot "head" has the helmets too, since that is how they will be read.
    const slots = new Set<unknown>(column === columns.slot && !options.inferSlots ? values.map(slotKey) : []);
    const isAny = (cell: Cell): boolean =>
      likenessesOf(textIn(cell)).some((each) => wanted.has(each)) ||
      (slots.size > 0 && slots.has(bodyPartOf(textIn(cell), kind.slots?.aliases)));
    const tests =
      operator in COMPARISONS
        ? values.map((value) => comparison(operator, value, options))
        : [(cell: Cell) => isAny(cell) === (operator === "")];
    const kept = body.filter((row) => tests.every((test) => test(sheet.rows[row][column] ?? "")));
    if (kept.length === 0) {
      const wanted = `${operator && `a value ${operator} `}${someOf(values.map(quoted), "or")}`;
      const present = [...new Set(body.map((row) => textIn(sheet.rows[row][column])))].map(quoted);
      throw new SheetError(`No row has ${wanted} under ${quoted(headers[column])}, only ${someOf(present)}.`);
    }
    body = kept;
  }
  if (body !== all)
    notes.push(
      `Kept ${body.length} of ${pluralize(all.length, "row")}, going by ${someOf([...new Set(filters.map(({ column }) => titleOf(layout, column)))])}.`,
    );
  return body;
}
