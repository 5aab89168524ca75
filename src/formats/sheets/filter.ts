/** The rows that `where` keeps. */
import { pluralize, quoted } from "../../domain/core/text.ts";
import { PERCENT } from "./cells.ts";
import { columnNamed } from "./columns.ts";
import type { Kind } from "./kind.ts";
import { valuesOf, valueUnder } from "./numbers.ts";
import { SheetError, someOf } from "./problems.ts";
import type { Cell, Layout, SheetOptions } from "./types.ts";
import { bodyPartOf, slotKey, textIn } from "./vocabulary.ts";

const COMPARISONS: Readonly<Record<string, (value: number, bound: number) => boolean>> = {
  "<": (value, bound) => value < bound,
  "<=": (value, bound) => value <= bound,
  ">": (value, bound) => value > bound,
  ">=": (value, bound) => value >= bound,
};

function sameValue(text: string, wanted: string): boolean {
  const [numbers, wantedNumbers] = [valuesOf(text), valuesOf(wanted)];
  if (text.toLowerCase() === wanted.toLowerCase()) return true;
  if (numbers.length > 0 || wantedNumbers.length > 0) return numbers.length === 1 && wantedNumbers[0] === numbers[0];
  // Signs tell "S+" from "S", so only plain words are compared loosely.
  return /^[\p{L} _]+$/u.test(text + wanted) && slotKey(text) === slotKey(wanted);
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
    const [verdict = false, other = verdict] = numbersIn(cell, options).map((value) =>
      COMPARISONS[operator](value, bound),
    );
    if (verdict === other) return verdict;
    throw new SheetError(`The filter cannot tell what number ${quoted(textIn(cell))} is.`, {
      option: "decimal",
      values: [".", ","],
    });
  };
}

/** Throws `SheetError` for a filter that cannot be applied, or that keeps nothing. */
export function filtered(
  layout: Layout,
  all: readonly number[],
  kind: Kind,
  options: SheetOptions,
): { body: readonly number[]; notes: string[] } {
  const { sheet, headers, columns } = layout;
  let body = all;
  for (const [key, values] of Object.entries(options.where ?? {})) {
    const operator = headers.includes(key) ? "" : (/(?:!=|[<>]=?)$/.exec(key)?.[0] ?? "");
    const title = key.slice(0, key.length - operator.length).trim();
    const named = columnNamed(headers, title);
    const column = typeof named === "string" && Object.hasOwn(columns, title) ? columns[title] : named;
    if (typeof column === "string") throw new SheetError(`The rows cannot be filtered. ${column}`);
    // The slot "head" has the helmets too, since that is how they will be read.
    const inSlot = (text: string, slot: string): boolean =>
      column === columns.slot && !options.inferSlots && bodyPartOf(text, kind.slots?.aliases) === slotKey(slot);
    const isAny = (cell: Cell): boolean =>
      values.some((value) => sameValue(textIn(cell), value.trim()) || inSlot(textIn(cell), value));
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
  return {
    body,
    notes: body === all ? [] : [`The filter kept ${body.length} of ${pluralize(all.length, kind.noun)}.`],
  };
}
