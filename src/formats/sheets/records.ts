/** JSON as a sheet: a list of objects or of rows, or objects keyed by name. Each one in the file is a tab. */
import { type Span, scanJson } from "../json.ts";
import { type Encoding, encodeText } from "../text.ts";
import { checkExtent, SHEET_LIMITS } from "./limits.ts";
import { SheetError } from "./problems.ts";
import { editedRecords, type Records } from "./records-edit.ts";
import { changesOf } from "./splice.ts";
import type { Candidate, Cell, Row } from "./types.ts";

/** The header of the column that holds the keys of keyed objects. */
export const KEY_HEADER = "(key)";

const TOP_LEVEL = "(top level)";
const DEEPEST_TABLE = 3;

function valuesIn(span: Span): readonly Span[] {
  return span.entries ?? [...(span.fields?.values() ?? [])].map(({ value }) => value);
}

function* tablesIn(span: Span, path: readonly string[]): Generator<readonly [tab: string, table: Span]> {
  const tab = path.join(".") || TOP_LEVEL;
  const values = valuesIn(span);
  if (span.entries?.some(({ fields, entries }) => fields ?? entries)) yield [tab, span];
  if (span.fields === undefined) return;
  const keyed = values.length > 1 && values.every(({ fields }) => fields);
  if (keyed) yield [tab, span];
  // The lists inside many keyed records belong to those records.
  if (path.length === DEEPEST_TABLE || (keyed && values.length > 4)) return;
  for (const [key, { value }] of span.fields) yield* tablesIn(value, [...path, key]);
}

/** Nested objects give columns such as "stats.attack". */
function* leavesOf(record: Span, prefix = ""): Generator<readonly [header: string, value: Span]> {
  for (const [key, { value }] of record.fields ?? []) {
    if (prefix.length + key.length > SHEET_LIMITS.headerLength) {
      throw new SheetError(`A field's name has more than ${SHEET_LIMITS.headerLength} characters, which is the limit.`);
    }
    if (value.fields) yield* leavesOf(value, `${prefix}${key}.`);
    else yield [prefix + key, value];
  }
}

function recordsOf(text: string, table: Span, most: number): Records {
  const keys = [...(table.fields?.values() ?? [])].map(({ key }) => key);
  const records = valuesIn(table).slice(0, most);
  const listed = records.some(({ entries }) => entries) && !records.some(({ fields }) => fields);
  const columns = new Map<string, number>(table.fields ? [[KEY_HEADER, 0]] : []);
  let cells = 0;
  const places = records.map((record, index) => {
    const row: (Span | undefined)[] = listed ? [...(record.entries ?? [])] : keys.slice(index, index + 1);
    for (const [header, value] of leavesOf(record)) {
      if (!columns.has(header)) columns.set(header, columns.size);
      row[columns.get(header) ?? 0] = value;
      if (row.length > SHEET_LIMITS.columns) break;
    }
    // A stray value is kept in sight, to be reported like any other bad row.
    if (!record.fields && !(listed && record.entries)) row[0] = record;
    cells += row.length;
    if (most === Infinity) checkExtent(index + 1, row.length, cells);
    return row.slice(0, SHEET_LIMITS.columns);
  });
  return { text, table, records, places, headers: listed ? null : [...columns.keys()] };
}

function cellAt(text: string, place: Span | undefined): Cell {
  if (place === undefined) return "";
  const source = text.slice(place.start, place.end);
  if (source === "null") return "";
  return /^["\d-]/.test(source) ? JSON.parse(source) : source;
}

function rowsOf({ text, places, headers }: Records): Row[] {
  const rows = places.map((row) => Array.from(row, (place) => cellAt(text, place)));
  return headers === null ? rows : [headers, ...rows];
}

export function recordCandidates(text: string, encoding: Encoding): Candidate[] {
  // A code fence comes along when JSON is copied from a page. Spaces in its place keep every offset.
  const unfenced = text.replace(/^```\w*/gm, (fence) => " ".repeat(fence.length));
  const tables = [...tablesIn(scanJson(unfenced), [])];
  if (tables.length === 0) throw new SheetError("The JSON holds no list of objects.");
  if (tables.length > SHEET_LIMITS.tabs) {
    throw new SheetError(`The JSON holds more than ${SHEET_LIMITS.tabs} lists, which is the limit.`);
  }
  return tables.map(([tab, table]) => ({
    tab,
    top: () => rowsOf(recordsOf(text, table, SHEET_LIMITS.headerRows)),
    open() {
      const records = recordsOf(text, table, Infinity);
      const rows = rowsOf(records);
      return {
        format: "json",
        tab,
        rows,
        encoding: encoding.name,
        edited: (edits) => encodeText(editedRecords(records, changesOf(rows, edits)), encoding),
      };
    },
  }));
}
