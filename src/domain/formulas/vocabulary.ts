/** The stats, options and tables that a config declares. */
import type { Field } from "../core/fields.ts";

export type StatValue = number | boolean | string;

/** How gear changes a stat. */
export type Stack = "add" | "multiply" | "replace";

/** A stat or an option as a request declares it: its default alone, or a field. */
export type Declared = StatValue | (Partial<Field> & { readonly stack?: Stack });

export interface LookupTable {
  readonly default?: number;
  readonly rows: Readonly<Record<string, number | Readonly<Record<string, number>>>>;
}

/** By name. True and false are 1 and 0 here. */
export type Stats = Record<string, number | string>;

export interface Declarations {
  readonly stats: Readonly<Record<string, Declared>>;
  readonly options: Readonly<Record<string, Declared>>;
  readonly tables: Readonly<Record<string, LookupTable>>;
}

export type StatField = Field & { readonly default: StatValue; readonly stack: Stack };

export interface Vocabulary {
  readonly stats: ReadonlyMap<string, StatField>;
  readonly options: ReadonlyMap<string, number>;
  /** `keys` are by index. */
  readonly tables: ReadonlyMap<string, LookupTable & { readonly keys: readonly (readonly string[])[] }>;
}

const TYPES: Readonly<Record<string, Field["type"]>> = { number: "number", boolean: "boolean", string: "text" };
const BLANKS = { number: 0, boolean: false, text: "", dice: 0 } as const;

/** Fills in what a declaration leaves unsaid. */
export function fieldOf(declared: Declared): StatField {
  const field = typeof declared === "object" ? declared : { default: declared };
  const given = field.default ?? field.choices?.[0];
  const type = field.type ?? TYPES[typeof given] ?? "number";
  const stack = field.stack ?? (type === "number" ? "add" : "replace");
  return { ...field, type, default: given ?? BLANKS[type], stack };
}

/** Hit points may be given as dice. Those are rolled as the fight starts, so to gear and formulas they are a number. */
export function fieldInPlay(declared: Declared, stat: string): StatField {
  const isRolled = stat === "hp" && typeof declared === "object" && declared.type === "dice";
  return fieldOf(isRolled ? { ...declared, type: "number" } : declared);
}

function mapOf<From, To>(
  record: Readonly<Record<string, From>>,
  convert: (value: From, name: string) => To,
): Map<string, To> {
  return new Map(Object.entries(record).map(([name, value]) => [name, convert(value, name)]));
}

/** A table's keys, by index. */
function keysOf({ rows }: LookupTable): string[][] {
  const hasColumns = Object.values(rows).some((row) => typeof row === "object");
  return [Object.keys(rows), ...(hasColumns ? [[...new Set(Object.values(rows).flatMap(Object.keys))]] : [])];
}

export function vocabularyOf({ stats, options, tables }: Declarations): Vocabulary {
  return {
    stats: mapOf(stats, fieldInPlay),
    options: mapOf(options, (option) => Number(fieldOf(option).default)),
    tables: mapOf(tables, (table) => ({ ...table, keys: keysOf(table) })),
  };
}

/** What a row gives for a stat, as formulas see it. */
export function givenStat(row: object, stat: string): number | string | undefined {
  const value = Object.hasOwn(row, stat) ? (row as Record<string, StatValue | undefined>)[stat] : undefined;
  return typeof value === "boolean" ? Number(value) : value;
}

/** Each stat from the first of `rows` that gives it, or else its default. */
export function statsOf(fields: Vocabulary["stats"], ...rows: readonly object[]): Stats {
  const stats: Stats = {};
  for (const [stat, field] of fields) {
    let given: number | string | undefined;
    for (const row of rows) given ??= givenStat(row, stat);
    stats[stat] = given ?? (typeof field.default === "boolean" ? Number(field.default) : field.default);
  }
  return stats;
}
