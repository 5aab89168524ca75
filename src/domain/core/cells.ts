/** One address for every value of a design: a field of a row, an option, or an entry of a table. */
import { isAmount, meanRoll } from "./dice.ts";
import { refuse } from "./errors.ts";
import type { Field, Fields, FieldValue, GameFields } from "./fields.ts";
import { findRow, type Holder, listsOf, type Named, nounOf, pathOfList, rowsOf } from "./lists.ts";
import { isObject } from "./schema.ts";
import { unknownName } from "./suggest.ts";
import { quoted } from "./text.ts";
import { spend } from "./work.ts";

/** Tables are addressed as a list whose rows are the tables, and whose fields are their entries, as "fire.grass". */
export const TABLES = "tables";
export const OPTION = "option";

/** As a request writes it. With no `row` it means every row, with no `field` every field, and with no `list` an option. */
export interface Address {
  readonly list?: string;
  readonly row?: string;
  /** In place of `row`, for rows that share a name. */
  readonly index?: number;
  readonly field?: string;
}

/** Reads "level", "opponents.level", "items.Sword.atk" or "tables.chart.fire.grass". A row's name may have dots. */
export function addressIn(text: string): Address {
  const [list, ...rest] = text.split(".");
  if (rest.length < 2) return rest.length === 0 ? { field: text } : { list, field: rest[0] };
  const cut = list === TABLES ? 1 : -1;
  return { list, row: rest.slice(0, cut).join("."), field: rest.slice(cut).join(".") };
}

/** As a result names a cell. */
export interface CellName {
  /** The noun of its list, "option", or the name of an option that has a row for each seat. */
  readonly kind: string;
  /** Of its row. `null` for an option or a table. */
  readonly index: number | null;
  readonly name: string;
  readonly field: string;
}

export type Path = readonly (string | number)[];

export interface Cell extends CellName {
  /** `null` for an option. */
  readonly list: string | null;
  /** Where it is in a request. */
  readonly path: Path;
  readonly description: Field;
  /** `null` where it is not given. */
  readonly value: FieldValue;
}

/** Some cells that belong together: a row, a table, or the options. */
export interface Owner extends Named, Pick<Cell, "list" | "kind" | "index"> {
  /** Made on demand, since a long list has very many. A row then leaves out all but `only`, if that is given. */
  cells(only?: string): Cell[];
}

/** Making a cell, and looking at an owner. A request can name a large table or list thousands of times. */
const WORK = { cell: 5, owner: 0.3 } as const;

const ENTRY: Field = { type: "number" };

/** Field by field, since there may be very many, and a spread is slower and takes more memory. */
function cellOf(owner: Omit<Owner, "cells">, field: string, description: Field, value: unknown, path: Path): Cell {
  const { list, kind, index, name } = owner;
  return { list, kind, index, name, field, description, value: (value ?? null) as FieldValue, path };
}

function rowOwners(design: Holder, list: string, kind: string, fields: Fields): Owner[] {
  const entries = Object.entries(fields);
  return rowsOf(design, list).map((row, index) => {
    const own = { list, kind, index, name: row.name ?? `Seat ${index}` };
    const cell = ([field, description]: [string, Field]): Cell => {
      spend(WORK.cell);
      return cellOf(own, field, description, row[field], [...pathOfList(list), index, field]);
    };
    return { ...own, id: row.id, cells: (only) => entries.filter(([field]) => field === (only ?? field)).map(cell) };
  });
}

/** The numbers in a table, or in one of its rows, each with the keys that lead to it. */
function entriesIn(value: unknown, keys: readonly string[] = []): [readonly string[], number][] {
  if (!isObject(value)) return typeof value === "number" ? [[keys, value]] : [];
  return Object.entries(value).flatMap(([key, inner]) => entriesIn(inner, [...keys, key]));
}

export function tableOwners({ config }: Holder): Owner[] {
  return Object.entries(Object(config)[TABLES] ?? {}).map(([name, table]) => {
    const own = { list: TABLES, kind: nounOf(TABLES), index: null, name };
    const cell = ([keys, value]: [readonly string[], number]): Cell => {
      spend(WORK.cell);
      const field = (keys[0] === "rows" ? keys.slice(1) : keys).join(".");
      return cellOf(own, field, ENTRY, value, ["config", TABLES, name, ...keys]);
    };
    return { ...own, cells: () => entriesIn(table).map(cell) };
  });
}

/** Where an option's value is. One that a request declares may be written as a field, whose default is then its value. */
function pathOfOption(design: Holder, name: string, { within }: Field): Path {
  const path = ["config", ...(within ? [within] : []), name];
  return isObject(valueAt(design, path)) ? [...path, "default"] : path;
}

function optionOwner({ options }: GameFields, design: Holder): Owner {
  const own = { list: null, kind: OPTION, index: null, name: "Rules" };
  function cell([field, description]: [string, Field]): Cell {
    const path = pathOfOption(design, field, description);
    return cellOf(own, field, description, valueAt(design, path), path);
  }
  return { ...own, cells: () => Object.entries(options).map(cell) };
}

/** Everything that has cells: what acts on every battle first, then the entrants, and then the game's own lists. */
export function ownersOf(fields: GameFields, design: Holder): Owner[] {
  const lists = listsOf(fields);
  const entrantsFirst = [...lists.slice(-2), ...lists.slice(0, -2)];
  return [
    ...Object.entries(fields.perSeat ?? {}).flatMap(([list, each]) => rowOwners(design, list, list, each.fields)),
    optionOwner(fields, design),
    ...(fields.tables ? tableOwners(design) : []),
    ...entrantsFirst.flatMap((list) => rowOwners(design, list.name, list.noun, list.fields)),
  ];
}

/** The cells at an address, of which there is at least one. `at` gives the place of its parts in the request. */
export function cellsAt(
  owners: readonly Owner[],
  { list, row, index, field }: Address,
  at: (part: keyof Address) => string,
): Cell[] {
  spend(WORK.owner * owners.length);
  let chosen = owners.filter((owner) => owner.list === (list ?? null));
  if (chosen.length === 0) {
    refuse(at("list"), unknownName("list", String(list), [...new Set(owners.flatMap((owner) => owner.list ?? []))]));
  }
  if (row !== undefined) {
    if (list === undefined) refuse(at("row"), `Expected the "list" that has the row ${quoted(row)}.`);
    chosen = [chosen[findRow(chosen[0].kind, chosen, row, at("row"))]];
  }
  if (index !== undefined) {
    chosen = chosen.filter((owner) => owner.index === index);
    if (chosen.length === 0) refuse(at("index"), `There is no such row at index ${index}.`);
  }
  const found = chosen.flatMap((owner) => owner.cells(field)).filter((cell) => cell.field === (field ?? cell.field));
  if (found.length > 0) return found;
  const known = [...new Set(chosen.flatMap((owner) => owner.cells().map((cell) => cell.field)))];
  return refuse(at("field"), unknownName(list ? "field" : OPTION, String(field), known));
}

/** Where the cell that a result names is in a request. */
function pathOfCell(fields: GameFields, design: Holder, { kind, index, name, field }: CellName): Path {
  if (index !== null) return [...pathOfList(listOfKind(fields, kind)), index, field];
  const [owners, address] =
    kind === OPTION
      ? [[optionOwner(fields, design)], { field }]
      : [tableOwners(design), { list: TABLES, row: name, field }];
  return cellsAt(owners, address, () => "")[0].path;
}

function listOfKind(fields: GameFields, kind: string): string {
  return listsOf(fields).find(({ noun }) => noun === kind)?.name ?? kind;
}

export function valueAt(holder: unknown, path: Path): unknown {
  return path.reduce((now, key) => (Object.hasOwn(Object(now), key) ? Object(now)[key] : undefined), holder);
}

/** A copy with one value replaced, which shares all that it can with the original. */
export function withValue<Given>(holder: Given, [key, ...rest]: Path, value: unknown): Given {
  if (key === undefined) return value as Given;
  const inner = withValue(valueAt(holder, [key]), rest, value);
  return (Array.isArray(holder) ? holder.with(Number(key), inner) : { ...holder, [key]: inner }) as Given;
}

/** The design with each of these cells set to its `to`. */
export function withEdits<Given extends Holder>(
  fields: GameFields,
  design: Given,
  edits: readonly (CellName & { readonly to: unknown })[],
): Given {
  return edits.reduce((edited, edit) => withValue(edited, pathOfCell(fields, edited, edit), edit.to), design);
}

/** A number itself, the mean roll of dice, and 0 for anything else. */
export function sizeOf(value: unknown): number {
  return isAmount(value) ? meanRoll(value) : 0;
}

/** The size of a cell's value, or of the option that stands for it where it has none. */
export function sizeOfCell({ options }: GameFields, design: Holder, { value, description }: Cell): number {
  const { inherits } = description;
  return sizeOf(value ?? (inherits && valueAt(design, pathOfOption(design, inherits, options[inherits]))));
}
