/** Which rows under the header are entries. */
import { counted, quoted } from "../../domain/words.ts";
import { columnNamed } from "./columns.ts";
import type { Kind } from "./kind.ts";
import { valuesOf } from "./numbers.ts";
import { rowsNamed, someOf } from "./problems.ts";
import type { Sheet, SheetOptions, SheetProblem } from "./types.ts";
import { keyOf, slotKey, textIn } from "./vocabulary.ts";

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
const RULE = /^[-=:_+ ]*$/;

/** Why a row that is not blank is no entry. */
function reasonToSkip(
  texts: readonly string[],
  { headers, columns }: Layout,
  kind: Kind,
  apart: boolean,
): string | null {
  const used = Object.values(columns);
  const filled = texts.filter((text) => text !== "");
  if (used.every((column) => keyOf(texts[column] ?? "") === keyOf(headers[column]))) return "repeating the header";
  const needed = kind.fields.filter(({ name, required }) => required && name !== "name");
  const lacking = needed.some(({ name }) => !texts[columns[name]]);
  if (TOTAL.test(filled[0]) ? lacking || needed.length === 0 : SUMMARY.test(filled[0]) && lacking) return "a total";
  const alone = filled.length === 1 && headers.filter(Boolean).length > 1;
  if (/^(?:#|\/\/) /.test(filled[0]) || (COMMENT.test(filled[0]) && (lacking || alone))) return "a comment";
  // A name alone is a whole player, unless it stands apart from the table.
  if (alone && (lacking || apart || !texts[columns.name])) return "a heading or a remark";
  return used.some((column) => texts[column]) ? null : "blank in every column used";
}

function entryRows(layout: Layout, kind: Kind): Body {
  const { sheet, header } = layout;
  const blank = (row: number): boolean => (sheet.rows[row] ?? []).every((cell) => RULE.test(textIn(cell)));
  const body: number[] = [];
  const skipped = new Map<string, number[]>();
  for (let row = 0; row < sheet.rows.length; row++) {
    if (row === header || blank(row)) continue;
    const texts = sheet.rows[row].map(textIn);
    // JSON has no headings or totals, so whatever is in its list is meant as an entry.
    const inBody =
      sheet.format === "json"
        ? null
        : reasonToSkip(texts, layout, kind, blank(row - 1) || (!body.includes(row - 1, -1) && row - 1 !== header));
    const reason = row < header ? "above the header" : inBody;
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

export function bodyOf(layout: Layout, kind: Kind, { where = {} }: SheetOptions): Body {
  const { sheet, headers, columns } = layout;
  const all = entryRows(layout, kind);
  let { body } = all;
  if (body.length === 0) return { ...all, problems: [{ detail: `There are no ${kind.noun}s under the header.` }] };

  for (const [title, values] of Object.entries(where)) {
    const named = columnNamed(headers, title);
    const column = typeof named === "string" && Object.hasOwn(columns, title) ? columns[title] : named;
    if (typeof column === "string") return { ...all, problems: [{ detail: `The rows cannot be filtered. ${column}` }] };
    const textAt = (row: number): string => textIn(sheet.rows[row][column]);
    const kept = body.filter((row) => values.some((value) => sameValue(textAt(row), value.trim())));
    if (kept.length === 0) {
      const [wanted, present] = [values.map(quoted), [...new Set(body.map(textAt))].map(quoted)];
      const detail = `No row has ${someOf(wanted, "or")} under ${quoted(headers[column])}, only ${someOf(present)}.`;
      return { ...all, body: [], problems: [{ detail }] };
    }
    body = kept;
  }
  const filtered = Object.keys(where).length > 0;
  const kept = `The filter kept ${body.length} of ${counted(all.body.length, kind.noun)}.`;
  return { body, notes: filtered ? [...all.notes, kept] : all.notes, problems: [] };
}
