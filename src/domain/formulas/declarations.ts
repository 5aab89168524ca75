/** Checks the stats, options and tables that a config declares, and makes fields of them. */
import * as v from "valibot";
import { diceOf } from "../core/dice.ts";
import { type Field, type Fields, fieldSchemas, MAX_NUMBER } from "../core/fields.ts";
import { LIMITS } from "../core/limits.ts";
import {
  decimal,
  dictionary,
  expected,
  flag,
  integer,
  list,
  name,
  objectOr,
  oneOf,
  optional,
  type Schema,
  strictObject,
  text,
} from "../core/schema.ts";
import { quoted } from "../core/text.ts";
import { FORMULA_LIMITS } from "./limits.ts";
import { meaningOf, type Reserved } from "./names.ts";
import { objectionToDice } from "./rolling.ts";
import type { Written } from "./tree.ts";
import { type Declared, fieldInPlay, fieldOf, type LookupTable, type Stack, type StatValue } from "./vocabulary.ts";

const MAX_LINES = 1000;
const MAX_ABOUT = 500;
const MAX_CHOICES = 200;
const MAX_ALIASES = 20;
const MAX_DECIMALS = 9;

const anyNumber = decimal(-MAX_NUMBER, MAX_NUMBER);

const plainValue = v.union(
  [anyNumber, v.boolean(), text(LIMITS.nameLength)],
  expected("a number, true or false, or text"),
);

export const fieldEntries = {
  type: v.optional(oneOf("type", ["number", "boolean", "text", "dice"])),
  default: v.optional(plainValue),
  min: v.optional(anyNumber),
  max: v.optional(anyNumber),
  step: optional("What tuning and weights change it by.", v.pipe(anyNumber, v.gtValue(0, expected("a step above 0")))),
  integer: v.optional(flag),
  decimals: v.optional(integer(0, MAX_DECIMALS)),
  choices: v.optional(
    list(v.union([anyNumber, text(LIMITS.nameLength)], expected("a number or text")), 1, MAX_CHOICES),
  ),
  about: v.optional(text(MAX_ABOUT)),
  label: optional("What a designer would call it.", name()),
  aliases: v.optional(list(list(name(), 0, MAX_ALIASES), 0, MAX_ALIASES)),
};

const unsoundIn = (value: unknown): string | null => objectionToDice(diceOf(value as number | string));

/** Checks one value of a stat. Any text stat may be blank, as a second element often is. */
function statValue(stat: string, field: Field): Schema<StatValue> {
  const schema = fieldSchemas({ [stat]: { ...field, default: "", required: true } })[stat] as Schema<StatValue>;
  const isSound = v.check<StatValue, v.ErrorMessage<v.CheckIssue<StatValue>>>(
    (value) => unsoundIn(value) === null,
    (issue) => expected(unsoundIn(issue.input) ?? "")(issue),
  );
  return field.type === "dice" ? v.pipe(schema, isSound) : schema;
}

function objectionToField(key: string, declared: Declared): string | null {
  const field = fieldOf(declared);
  const { type, min, max, stack } = fieldInPlay(declared, key);
  if (min !== undefined && max !== undefined && min > max)
    return `Expected min to be at most max, but got ${min} and ${max}.`;
  if (stack !== "replace" && (type === "text" || type === "dice")) return `Gear can only replace a ${type} stat.`;
  if (field.choices && type !== "text" && type !== "number") return "Only text and numbers have choices.";
  const { issues } = v.safeParse(statValue(key, field), field.default);
  return issues ? `The default does not fit. ${issues[0].message}` : null;
}

/** Why a name cannot be an option's or a table's, or `null`. */
function objectionToName(key: string, reserved: Reserved): string | null {
  const meaning = meaningOf(key, reserved);
  if (meaning) return `${quoted(key)} is ${meaning}. Choose another name.`;
  const isWord = /^[\p{ID_Start}_][\p{ID_Continue}]*$/u.test(key);
  return isWord ? null : "Expected a name that a formula can use: letters, digits and _, with no digit first.";
}

/** A dictionary that also looks at each name beside its value. */
function named<Output, Input>(
  value: Schema<Output, Input>,
  most: number,
  objection: (key: string, value: Output) => string | null,
): Schema<Record<string, Output>, Record<string, Input>> {
  return v.pipe(
    dictionary(value, most),
    v.rawCheck<Record<string, Output>>(({ dataset, addIssue }) => {
      if (!dataset.typed) return;
      for (const [key, entry] of Object.entries(dataset.value)) {
        const message = objection(key, entry);
        if (message)
          addIssue({ message, path: [{ type: "object", origin: "value", input: dataset.value, key, value: entry }] });
      }
    }),
  );
}

const stack = v.optional(oneOf("stack", ["add", "multiply", "replace"]));

/** Stats, or other fields that rows carry. `taken` has the names of the rows' own fields. */
export function fieldsSchema(most: number, taken: readonly string[]): Schema<Record<string, Declared>> {
  return named(objectOr<Declared>(strictObject({ ...fieldEntries, stack }), plainValue), most, (key, declared) => {
    if (taken.includes(key)) return `${quoted(key)} is reserved. Give this stat another name.`;
    if (key === "hp" && fieldInPlay(declared, key).type !== "number") return "Expected hp to be a number or dice.";
    return objectionToField(key, declared);
  });
}

export function statsSchema(most: number, { notStats }: Reserved): Schema<Record<string, Declared>> {
  const hasHp = (stats: Record<string, Declared>): boolean => Object.hasOwn(stats, "hp");
  return v.pipe(fieldsSchema(most, notStats), v.check(hasHp, 'Expected a stat named "hp", for the hit points.'));
}

export function optionsSchema(reserved: Reserved): Schema<Record<string, Declared>> {
  return named(objectOr<Declared>(strictObject(fieldEntries), plainValue), FORMULA_LIMITS.options, (key, declared) => {
    const { type } = fieldOf(declared);
    if (type === "text" || type === "dice") return `Expected a number, or true or false, but got ${type}.`;
    return objectionToName(key, reserved) ?? objectionToField(key, declared);
  });
}

const tableSchema: Schema<LookupTable> = strictObject({
  default: optional("For keys that the rows lack.", anyNumber),
  rows: dictionary(
    objectOr<LookupTable["rows"][string]>(dictionary(anyNumber, FORMULA_LIMITS.tableSide), anyNumber),
    FORMULA_LIMITS.tableSide,
  ),
});

export function tablesSchema(reserved: Reserved): Schema<Record<string, LookupTable>> {
  const { tables, tableSide } = FORMULA_LIMITS;
  return named(tableSchema, tables, (key, { rows }) => {
    const kinds = new Set(Object.values(rows).map((row) => typeof row));
    if (kinds.size > 1) return "Expected every row to be a number, or every row to be an object, but got some of each.";
    const columns = new Set(Object.values(rows).flatMap(Object.keys)).size;
    if (columns > tableSide) return `Expected at most ${tableSide} different columns, but got ${columns}.`;
    return objectionToName(key, reserved);
  });
}

export const formula: Schema<Written> = v.union(
  [v.string(), anyNumber, v.boolean(), list(v.string(expected("a line of text")), 0, MAX_LINES)],
  expected("a formula, as text or as a list of lines"),
);

export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  convert: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value, key)]));
}

export function playerField(declared: Declared): Field {
  const { stack: _, ...field } = fieldOf(declared);
  return field;
}

/** An item gives a stat or leaves it alone, and what it gives is a change, which the stat's bounds do not limit. */
export function itemField(declared: Declared, stat: string): Field & { readonly stack: Stack } {
  const { default: _default, min: _min, max: _max, stack, choices, integer, ...field } = fieldInPlay(declared, stat);
  return {
    ...field,
    stack,
    ...(stack === "replace" && choices && { choices }),
    ...(stack !== "multiply" && integer && { integer }),
  };
}

/** The entries of a row's schema, which check its stats and fill in those that have a default. */
export function statEntries(fields: Fields): Record<string, v.GenericSchema<unknown, StatValue | undefined>> {
  return mapValues(fields, (field, stat) => v.optional(statValue(stat, field), field.default as StatValue));
}
