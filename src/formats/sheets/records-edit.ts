/** Changes to a JSON sheet. What is added copies the layout of its neighbours. */
import type { Span } from "../json.ts";
import { SheetError } from "./problems.ts";
import { type Changes, insertion, type Splice, spliced } from "./splice.ts";
import type { Cell } from "./types.ts";

export interface Records {
  readonly text: string;
  readonly table: Span;
  readonly records: readonly Span[];
  /** By record and column, where each value stands. */
  readonly places: readonly (readonly (Span | undefined)[])[];
  /** `null` for a list of rows, whose first row is its own header. */
  readonly headers: readonly string[] | null;
}

type Additions = readonly (readonly [header: string, value: Cell])[];

const literal = (value: Cell): string => (value === "" ? "null" : JSON.stringify(value));

function spaceBefore(text: string, at: number): string {
  let start = at;
  while (/\s/.test(text[start - 1])) start--;
  return text.slice(start, at);
}

/** The spacing of an object or a list: after it opens, between members, around colons, and before it closes. */
function layoutOf(text: string, span: Span): Record<"open" | "comma" | "colon" | "close", string> {
  const members = [...(span.fields?.values() ?? [])];
  const [first, second] = span.entries ?? members.map(({ key }) => key);
  const open = first ? spaceBefore(text, first.start) : "";
  return {
    open,
    comma: `,${second ? spaceBefore(text, second.start) : open}`,
    colon: members.length > 0 ? text.slice(members[0].key.end, members[0].value.start) : ": ",
    close: spaceBefore(text, span.end - 1),
  };
}

function appended(text: string, span: Span, members: readonly string[]): Splice[] {
  const { comma, close } = layoutOf(text, span);
  const at = span.end - 1 - close.length;
  const empty = at === span.start + 1;
  return members.map((member, index) => insertion(at, (empty && index === 0 ? "" : comma) + member));
}

/** Parts the values that belong in `model`'s nested objects from those that belong in `model` itself. */
function sorted(model: Span, additions: Additions): { own: Additions; nested: [string, Span, Additions][] } {
  let own = additions;
  const nested: [string, Span, Additions][] = [];
  for (const [key, { value }] of model.fields ?? []) {
    const inside = own.filter(([header]) => value.fields && header.startsWith(`${key}.`));
    if (inside.length === 0) continue;
    nested.push([key, value, inside.map(([header, cell]) => [header.slice(key.length + 1), cell])]);
    own = own.filter((addition) => !inside.includes(addition));
  }
  return { own, nested };
}

function membersLike(text: string, model: Span, additions: Additions, colon: string): string[] {
  const { own, nested } = sorted(model, additions);
  return [
    ...own.map(([header, value]) => JSON.stringify(header) + colon + literal(value)),
    ...nested.map(([key, inner, inside]) => JSON.stringify(key) + colon + objectLike(text, inner, inside)),
  ];
}

function objectLike(text: string, model: Span, additions: Additions): string {
  const { open, comma, colon, close } = layoutOf(text, model);
  return `{${open}${membersLike(text, model, additions, colon).join(comma)}${close}}`;
}

function addedFields(text: string, record: Span, additions: Additions, model: Span): Splice[] {
  const { own, nested } = sorted(record, additions);
  return [
    ...nested.flatMap(([, inner, inside]) => addedFields(text, inner, inside, inner)),
    ...appended(text, record, membersLike(text, model, own, layoutOf(text, record).colon)),
  ];
}

function listFrom(cells: ReadonlyMap<number, Cell>, first: number): string[] {
  const length = Math.max(...cells.keys()) + 1 - first;
  return Array.from({ length }, (_, index) => literal(cells.get(first + index) ?? ""));
}

export function editedRecords({ text, table, records, places, headers }: Records, changes: Changes): string {
  const renamed = headers === null ? undefined : changes.get(0);
  if ([...(renamed?.keys() ?? [])].some((column) => column < (headers?.length ?? 0))) {
    throw new SheetError("The fields of a JSON sheet cannot be renamed.");
  }
  const headerOf = (column: number): string => String(headers?.[column] ?? renamed?.get(column) ?? column + 1);
  const model = records.findLast(({ fields, entries }) => fields ?? entries) ?? table;
  const splices: Splice[] = [];
  const added: string[] = [];

  for (const [row, cells] of changes) {
    const index = headers === null ? row : row - 1;
    if (index < 0) continue;
    const record: Span | undefined = records[index];
    const additions: [string, Cell][] = [];
    if (record && !(headers === null ? record.entries : record.fields)) {
      throw new SheetError(`Entry ${index + 1} is not like the others, and must be mended in the file.`);
    }
    for (const [column, value] of cells) {
      const place = places[index]?.[column];
      const isKey = table.fields !== undefined && column === 0;
      if (place) splices.push({ ...place, text: isKey ? JSON.stringify(String(value)) : literal(value) });
      else if (!isKey) additions.push([headerOf(column), value]);
    }
    if (record?.entries) splices.push(...appended(text, record, listFrom(cells, record.entries.length)));
    else if (record) splices.push(...addedFields(text, record, additions, model));
    else if (headers === null) added.push(`[${listFrom(cells, 0).join(layoutOf(text, model).comma)}]`);
    else {
      const key = JSON.stringify(String(cells.get(0) ?? `entry ${row}`)) + layoutOf(text, table).colon;
      added.push((table.fields ? key : "") + objectLike(text, model, additions));
    }
  }
  return spliced(text, [...splices, ...appended(text, table, added)]);
}
