/** What the reader needs to know of items or of players. The fields come from the request's own schemas. */
import * as v from "valibot";

export interface Field {
  readonly name: string;
  readonly required: boolean;
  readonly numeric: boolean;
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
  }));
}
