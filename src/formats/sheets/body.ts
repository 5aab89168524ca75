/** Which rows under the header are entries. */
import { pluralize, quoted } from "../../domain/core/text.ts";
import { columnNamed } from "./columns.ts";
import type { Kind } from "./kind.ts";
import { valuesOf } from "./numbers.ts";
import { rowsNamed, someOf } from "./problems.ts";
import type { Sheet, SheetOptions, SheetProblem } from "./types.ts";
import { bodyPartOf, isBlank, keyOf, slotKey, textIn } from "./vocabulary.ts";

/** A sheet whose header and columns are known. */
export interface Layout {
  readonly sheet: Sheet;
  readonly header: number;
  readonly headers: readonly string[];
  readonly columns: Readonly<Record<string, number>>;
}

export interface Body {
  readonly body: readonly number[];
  readonly notes: readonly string[];
  readonly problems: readonly SheetProblem[];
}

const TOTAL = /^(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt):?$/i;
const SUMMARY = /^(?:average|avg|mean|median|min|max|count):?$/i;
const COMMENT = /^(?:#(?!\d)|\/\/)/;
/** Blank, or a line drawn in text: a Markdown table's rule or a code fence. */
const RULE = /^(?:[-=:_+ ]*|```\w*)$/;
const UNIT = /^(?:[([].*[)\]]|pts|points|int|integer|number|float|string|text)$/i;

/** Why a row that is not blank is no entry. */
function reasonToSkip(layout: Layout, kind: Kind, row: number, followsBlank: boolean): string | null {
  const { sheet, header, headers, columns } = layout;
  const texts = sheet.rows[row].map(textIn);
  const filled = texts.filter((text) => text !== "");
  const used = Object.values(columns).map((column) => texts[column] ?? "");
  if (used.every(isBlank)) return "blank in every column used";
  if (row === header + 1 && used.every((text) => isBlank(text) || UNIT.test(text))) return "units";
  const repeats = (column: number): boolean => keyOf(texts[column] ?? "") === keyOf(headers[column]);
  if (Object.values(columns).every(repeats)) return "the header again";

  const required = kind.fields.filter((field) => field.required);
  const incomplete = required.some(({ name }) => !texts[columns[name]]);
  const label = filled.find((text) => /\p{L}/u.test(text)) ?? "";
  // An item may well be called Total, and a player Average.
  if (incomplete ? TOTAL.test(label) || SUMMARY.test(label) : required.length === 0 && TOTAL.test(label)) {
    return "a total";
  }
  const alone = filled.length === 1 && headers.filter(Boolean).length > 1;
  if (/^(?:#|\/\/) /.test(filled[0]) || (COMMENT.test(filled[0]) && (incomplete || alone))) return "a comment";
  // A name alone is a whole player, unless it stands apart from the table.
  return alone && (incomplete || followsBlank) ? "a heading or a remark" : null;
}

function entryRows(layout: Layout, kind: Kind): Body {
  const { sheet, header, headers } = layout;
  const firstHeader = headers.every((title, column) => title === textIn(sheet.rows[header][column]))
    ? header
    : header - 1;
  const blank = (row: number): boolean => (sheet.rows[row] ?? []).every((cell) => RULE.test(textIn(cell)));
  const body: number[] = [];
  const skipped = new Map<string, number[]>();
  for (let row = 0; row < sheet.rows.length; row++) {
    if (row === firstHeader || row === header || blank(row)) continue;
    // JSON has no headings or totals, so whatever is in its list is meant as an entry.
    const isRecord = sheet.format === "json";
    const reason =
      row < header ? "above the header" : isRecord ? null : reasonToSkip(layout, kind, row, blank(row - 1));
    if (reason === null) body.push(row);
    else if (skipped.has(reason)) skipped.get(reason)?.push(row);
    else skipped.set(reason, [row]);
  }
  const notes = [...skipped].map(([reason, rows]) => {
    const first = quoted(sheet.rows[rows[0]].map(textIn).find(Boolean) ?? "");
    return `Skipped ${rowsNamed(sheet, rows)} (${first}${rows.length > 1 ? ", ..." : ""}): ${reason}.`;
  });
  return { body, notes, problems: [] };
}

function sameValue(text: string, wanted: string): boolean {
  const [numbers, wantedNumbers] = [valuesOf(text), valuesOf(wanted)];
  if (text.toLowerCase() === wanted.toLowerCase()) return true;
  if (numbers.length > 0 || wantedNumbers.length > 0) return numbers.length === 1 && wantedNumbers[0] === numbers[0];
  // Signs tell "S+" from "S", so only plain words are compared loosely.
  return /^[\p{L} _]+$/u.test(text + wanted) && slotKey(text) === slotKey(wanted);
}

export function bodyOf(layout: Layout, kind: Kind, { where = {}, inferSlots }: SheetOptions): Body {
  const { sheet, headers, columns } = layout;
  const all = entryRows(layout, kind);
  let { body } = all;
  if (body.length === 0) return { ...all, problems: [{ detail: `There are no ${kind.noun}s under the header.` }] };

  for (const [title, values] of Object.entries(where)) {
    // Headers are matched without their punctuation, so "tier!=1" would keep exactly the rows that it means to drop.
    if (/[!<>]$/.test(title) && !headers.includes(title)) {
      const detail = `A filter cannot compare with ${title.at(-1)}=. Give one filter for each value to keep.`;
      return { ...all, problems: [{ detail }] };
    }
    const named = columnNamed(headers, title);
    const column = typeof named === "string" && Object.hasOwn(columns, title) ? columns[title] : named;
    if (typeof column === "string") return { ...all, problems: [{ detail: `The rows cannot be filtered. ${column}` }] };
    const textAt = (row: number): string => textIn(sheet.rows[row][column]);
    // The slot "head" has the helmets too, since that is how they will be read.
    const inSlot = (row: number, slot: string): boolean =>
      column === columns.slot && !inferSlots && bodyPartOf(textAt(row), kind.slots?.aliases) === slotKey(slot);
    const kept = body.filter((row) =>
      values.some((value) => sameValue(textAt(row), value.trim()) || inSlot(row, value)),
    );
    if (kept.length === 0) {
      const [wanted, present] = [values.map(quoted), [...new Set(body.map(textAt))].map(quoted)];
      const detail = `No row has ${someOf(wanted, "or")} under ${quoted(headers[column])}, only ${someOf(present)}.`;
      return { ...all, body: [], problems: [{ detail }] };
    }
    body = kept;
  }
  const filtered = Object.keys(where).length > 0;
  const kept = `The filter kept ${body.length} of ${pluralize(all.body.length, kind.noun)}.`;
  return { body, notes: filtered ? [...all.notes, kept] : all.notes, problems: [] };
}
