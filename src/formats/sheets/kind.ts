/** What the reader needs to know of items or of players. The fields come from the request's own schemas. */
import * as v from "valibot";

export interface Field {
  readonly name: string;
  readonly required: boolean;
  readonly numeric: boolean;
  /** Whether a request takes this number. Only numeric fields have it. */
  readonly takes?: (value: number) => boolean;
}

export interface Kind {
  readonly noun: string;
  readonly fields: readonly Field[];
  readonly most: number;
  /** Other headers for the name column, the surer ones first. */
  readonly nameWords: readonly (readonly string[])[];
  /** The names of tabs that hold something else. */
  readonly otherTabs: RegExp;
  /** How many fields a tab must have columns for, to be taken for one of this kind. */
  readonly telling: number;
}

function isNumeric(schema: v.GenericSchema): boolean {
  return "wrapped" in schema ? isNumeric(schema.wrapped as v.GenericSchema) : schema.type === "number";
}

export function fieldsOf(entries: v.ObjectEntries): Field[] {
  return Object.entries(entries).map(([name, schema]) => ({
    name,
    required: !v.is(schema, undefined),
    numeric: isNumeric(schema),
    ...(isNumeric(schema) && { takes: (value: number) => v.is(schema, value) }),
  }));
}

export function statsOf({ fields }: Kind): string[] {
  return fields.filter(({ numeric }) => numeric).map(({ name }) => name);
}

/** The columns of the stats that have one. */
export function statColumns(kind: Kind, columns: Readonly<Record<string, number>>): number[] {
  return statsOf(kind).flatMap((stat) => columns[stat] ?? []);
}
