/** How a table is described. One description serves CSV, the terminal, Markdown and HTML. */

import { median } from "../../../domain/core/statistics/median.ts";
import type { Interval } from "../../../domain/core/statistics/rounding.ts";
import type { Form } from "../../../domain/engine/result.ts";
import { decimalsFor, figure, PLAIN, SHARE, span, type Unit } from "../units.ts";
import { titleOf } from "../wording.ts";

export type Value = string | number | boolean | null;

/** A column of CSV. Its key is public, and its values are the result's own. */
interface DataColumn<Row> {
  readonly key: string;
  value(row: Row): Value;
}

/** A column for people to read. */
export interface TextColumn<Row> {
  readonly title: string;
  /** Figures align to the end, and the rest to the start. Only names are ever cut to fit. */
  readonly kind: "names" | "words" | "figures";
  /** A terminal has no room for it. */
  readonly isDetail?: boolean;
  cell(row: Row): string;
}

/** Made from all of a table's rows, which decide such things as a column's precision. */
export type Columns<Row> = (rows: readonly Row[]) => readonly (DataColumn<Row> | TextColumn<Row>)[];

/** Each is some columns, or else nothing. */
type Some<Row> = (Columns<Row> | false | undefined)[];

export interface Table<Row = unknown> {
  readonly title: string;
  readonly rows: readonly Row[];
  readonly columns: ReturnType<Columns<Row>>;
}

export function group<Row>(...columns: Some<Row>): Columns<Row> {
  return (rows) => columns.flatMap((some) => (some ? some(rows) : []));
}

/** There is no table of a field that a result lacks. */
export function table<Row>(title: string, rows: readonly Row[], ...columns: Some<NoInfer<Row>>): Table<Row>;
export function table<Row>(
  title: string,
  rows?: readonly Row[],
  ...columns: Some<NoInfer<Row>>
): Table<Row> | undefined;
export function table<Row>(title: string, rows?: readonly Row[], ...columns: Some<Row>): Table<Row> | undefined {
  return rows && { title, rows, columns: group(...columns)(rows) };
}

/** The table with only some of its rows, which are written as they are among the rest. */
export function where<Row>(whole: Table<Row> | undefined, test: (row: Row) => unknown): Table<Row> | undefined {
  return whole && { ...whole, rows: whole.rows.filter(test) };
}

/** For rows that make no table where there are none. */
export const ifAny = <Row>(rows?: readonly Row[]): readonly Row[] | undefined => (rows?.length ? rows : undefined);

/** A function of a row, or the name of one of its properties. */
type Read<Row, Got> =
  ((row: Row) => Got) | { [Key in keyof Row & string]: Row[Key] extends Got ? Key : never }[keyof Row & string];

function reader<Row, Got>(read: Read<Row, Got>): (row: Row) => Got {
  return typeof read === "function" ? read : (row) => row[read] as Got;
}

/** CSV columns that are the row's own properties, or functions of it. */
export function data<Row>(...keys: (Extract<keyof Row, string> | Record<string, (row: Row) => Value>)[]): Columns<Row> {
  return () =>
    keys.flatMap((key) =>
      typeof key === "string"
        ? { key, value: (row: Row) => row[key] as Value }
        : Object.entries(key).map(([name, value]) => ({ key: name, value })),
    );
}

/** Its cells are blank where they are given nothing. */
function textColumn(kind: TextColumn<unknown>["kind"]) {
  return <Row>(title: string, read: Read<Row, string | false | null | undefined>): Columns<Row> =>
    () => [{ title, kind, cell: (row) => reader(read)(row) || "" }];
}

export const names = textColumn("names");
export const words = textColumn("words");
export const figures = textColumn("figures");

export function details<Row>(...columns: Some<Row>): Columns<Row> {
  return (rows) => group(...columns)(rows).map((column) => ({ ...column, isDetail: true }));
}

/** A column of counts, or with `decimals` of means. It is left out if they are all zero. */
export function amounts<Row>(title: string, read: Read<Row, number>, decimals = 0): Columns<Row> {
  const of = reader(read);
  return (rows) => (rows.some(of) ? figures<Row>(title, (row) => figure(of(row), PLAIN, decimals))(rows) : []);
}

interface IntervalColumn {
  /** CSV has three columns, such as `score`, `score_low` and `score_high`. By default it is the property that is read. */
  readonly key?: string;
  readonly unit?: Unit;
  /** The interval is a detail, and the estimate stands alone in a terminal. */
  readonly isBrief?: boolean;
}

type Estimated = Interval | null | undefined;

export function intervalData<Row>(key: string, of: (row: Row) => Estimated): Columns<Row> {
  const part = (suffix: string, end: keyof Interval) => ({ [key + suffix]: (row: Row) => of(row)?.[end] ?? null });
  return data<Row>(part("", "estimate"), part("_low", "low"), part("_high", "high"));
}

/** An estimate and its interval, where each row has a unit of its own. */
export function mixedInterval<Row extends { readonly unit: Unit }>(
  key: string,
  read: Read<Row, Estimated>,
): Columns<Row> {
  const of = reader(read);
  const written = (write: (value: Interval, unit: Unit, decimals: number) => string) => (row: Row) => {
    const value = of(row);
    return value && write(value, row.unit, decimalsFor(value, row.unit));
  };
  const estimate = written((value, unit, decimals) => figure(value.estimate, unit, decimals));
  return group(intervalData(key, of), figures(titleOf(key), estimate), figures("95% interval", written(span)));
}

/** An estimate and its interval, with one precision for the whole column so that the decimal points line up. */
export function interval<Row>(title: string, read: Read<Row, Estimated>, options: IntervalColumn = {}): Columns<Row> {
  const { key = typeof read === "string" && read, unit = SHARE, isBrief } = options;
  const of = reader(read);
  return (rows) => {
    const known = rows.flatMap((row) => of(row) ?? []);
    const decimals = median(known.map((each) => decimalsFor(each, unit)));
    const written = (heading: string, write: (value: Interval) => string) =>
      figures<Row>(heading, (row) => {
        const value = of(row);
        return value && write(value);
      });
    const estimates = written(title, ({ estimate }) => figure(estimate, unit, decimals));
    const ends =
      known.some(({ low, high }) => low !== high) && written("95% interval", (value) => span(value, unit, decimals));
    return group(key ? intervalData(key, of) : false, estimates, isBrief ? details(ends) : ends)(rows);
  };
}

export const SCORE: Columns<Form> = group(data("wins", "draws", "losses", "timeouts"), interval("Score", "score"));

export const RECORD = group(
  ...(["wins", "draws", "losses", "timeouts"] as const).map((key) => amounts<Form>(titleOf(key), key)),
);

/** The columns for people, but for those that have nothing in them. */
export function textColumns<Row>({ rows, columns }: Table<Row>): TextColumn<Row>[] {
  return columns.filter((column) => "title" in column).filter(({ cell }) => rows.some((row) => cell(row) !== ""));
}
