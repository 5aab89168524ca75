/** One plain description of a value, which drives validation, types, sheet columns, forms and the tuner. It is JSON. */
import * as v from "valibot";
import { DICE } from "./dice.ts";
import { LIMITS } from "./limits.ts";
import {
  about,
  decimal,
  expected,
  flag,
  integer,
  isObject,
  label,
  list,
  name,
  oneOf,
  optional,
  type Schema,
  strictObject,
  text,
} from "./schema.ts";
import { gcd } from "./statistics/elementary.ts";
import { median } from "./statistics/median.ts";
import { rounded } from "./statistics/rounding.ts";
import { formatList, pluralize } from "./text.ts";

export type FieldValue = number | boolean | string | null;

export interface Field {
  readonly type: "number" | "boolean" | "text" | "dice";
  /** With none, a value that is not given stays absent, unless it is `required`. */
  readonly default?: FieldValue;
  readonly required?: boolean;
  readonly nullable?: boolean;
  readonly min?: number;
  readonly max?: number;
  readonly integer?: boolean;
  /** The most decimals that a number may have. */
  readonly decimals?: number;
  /** What tuning and weights change it by. By default that suits the values in use. */
  readonly step?: number;
  readonly choices?: readonly (string | number)[];
  readonly about?: string;
  /** What a designer would call it, where its name is not that. */
  readonly label?: string;
  /** Other sheet headers that mean it, in groups, the surest group first. */
  readonly aliases?: readonly (readonly string[])[];
  /** For a player's field: the option whose value a `null` stands for. */
  readonly inherits?: string;
  /** For an option: the object of the config that holds it, where that is not the config itself. */
  readonly within?: string;
  /** It says how hard a bot thinks, and is no stat of the game. */
  readonly isEffort?: boolean;
}

export type Fields = Readonly<Record<string, Field>>;

/** An option that is a list with a row of stats for each seat. */
interface PerSeatOption {
  readonly label: string;
  readonly about: string;
  readonly fields: Fields;
}

/** Where items go in `config.slots`. */
export interface SlotFields {
  readonly capacity: Field;
  /** Each slot lists those of them that its items may give. Without them, any item fits any slot, listed or not. */
  readonly stats?: readonly string[];
  /** Groups of words that sheets use for one slot. */
  readonly aliases?: readonly (readonly string[])[];
  /** The slots that hold two items where a sheet's own slots are taken. */
  readonly paired?: readonly string[];
}

/** By a row's field: the list whose rows it names, by id or name. */
export type References = Readonly<Record<string, string>>;

/** A list of rows in the config, such as the items. */
export interface ListFields {
  /** Beyond `id` and `name`. */
  readonly fields: Fields;
  readonly max: number;
  readonly references?: References;
  /** The fields of a row that hold formulas, which a sheet may give too. A handler is such as "on.hit". */
  readonly formulas?: readonly string[];
  /** A player may name one of its rows with a count, as a team does its units, and an opponent may do so in `waves`. */
  readonly isCounted?: boolean;
  /** A row gives some stats and leaves the rest alone, as an item does, so a tuning gives it no stat that it lacks. */
  readonly isSparse?: boolean;
  /** A row may keep columns that the rules ignore, such as a price, under `tags`. */
  readonly hasTags?: boolean;
}

export interface GameFields {
  readonly options: Fields;
  /** Beyond `id`, `name` and `bot`. */
  readonly player: Fields;
  /** A player's. */
  readonly references?: References;
  /** By name. The list "items" also gets pick rates and effects. */
  readonly lists?: Readonly<Record<string, ListFields>>;
  /** Whether `config.tables` holds tables of numbers. */
  readonly tables?: boolean;
  readonly perSeat?: Readonly<Record<string, PerSeatOption>>;
  readonly slots?: SlotFields;
}

/** The size of a number whose field gives no range. */
export const MAX_NUMBER = 1e9;

/** Arithmetic in a caller's program leaves dust such as 0.30000000000000004, which is not a further decimal. */
const DUST = 1e-6;

function numberSchema({ min = -MAX_NUMBER, max = MAX_NUMBER, decimals, ...field }: Field): Schema<number> {
  if (field.integer) return integer(min, max);
  if (decimals === undefined) return decimal(min, max);
  const scale = Number(`1e${decimals}`);
  return v.pipe(
    decimal(min, max),
    v.check(
      (value) => Math.abs(value * scale - Math.round(value * scale)) < DUST,
      expected(`at most ${pluralize(decimals, "decimal")}`),
    ),
    v.transform((value) => rounded(value, scale)),
  );
}

function typeSchema(key: string, field: Field): v.GenericSchema<unknown, FieldValue> {
  const { type, choices, label = key } = field;
  if (choices && type === "text") return oneOf(label, choices.map(String));
  if (choices) return v.picklist(choices, expected(formatList(choices.map(String), "or")));
  if (type === "boolean") return flag;
  if (type === "text") return field.default === "" ? text(LIMITS.nameLength) : name();
  if (type === "number") return numberSchema(field);
  const message = expected('a number, dice such as "2d6+1", or a range such as "3-8"');
  const written = v.pipe(v.string(), v.maxLength(LIMITS.nameLength, message), v.regex(DICE, message));
  return v.union([decimal(-MAX_NUMBER, MAX_NUMBER), written], message);
}

/** Checks a value that is given. */
export function valueSchema(key: string, field: Field): v.GenericSchema<unknown, FieldValue> {
  const schema = field.nullable ? v.nullable(typeSchema(key, field)) : typeSchema(key, field);
  return field.about === undefined ? schema : about(field.about, schema);
}

type ValueOf<F extends Field> =
  | (F extends { choices: readonly (infer Choice)[] }
      ? Choice
      : { number: number; boolean: boolean; text: string; dice: number | string }[F["type"]])
  | (F extends { nullable: true } ? null : never);

type FieldSchemas<Described extends Fields> = {
  -readonly [Key in keyof Described]: Described[Key] extends { required: true }
    ? Schema<ValueOf<Described[Key]>>
    : v.OptionalSchema<
        Schema<ValueOf<Described[Key]>>,
        Described[Key] extends { default: FieldValue } ? ValueOf<Described[Key]> : undefined
      >;
};

const MAX_REFERENCES = 1000;

/** The entries of an object's schema, which check these fields and fill in their defaults. */
export function fieldSchemas<const Described extends Fields>(
  fields: Described,
  references: References = {},
): FieldSchemas<Described> {
  const entries = Object.entries(fields).map(([key, field]) => {
    const schema = valueSchema(key, field);
    return [key, field.required ? schema : v.optional(schema, field.default)];
  });
  const keys = optional("By id or name.", list(label(LIMITS.nameLength), 0, MAX_REFERENCES));
  return Object.fromEntries([...entries, ...Object.keys(references).map((key) => [key, keys])]);
}

const MAX_REASONS = 20;
const MAX_REASON_LENGTH = 1000;

/** What an opponent has beside a player's fields. A stat that it leaves out stays each player's own. */
export function opponentEntries({ player }: GameFields): v.ObjectEntries {
  const stats = Object.entries(player).map(([key, field]) => [key, v.optional(valueSchema(key, field))]);
  const description = "Stats that the players have against this opponent, such as their level.";
  const reasons = list(label(MAX_REASON_LENGTH), 1, MAX_REASONS);
  return {
    playersAt: optional(description, strictObject(Object.fromEntries(stats))),
    incomplete: optional("What the request lacks of this fight. It is played, and gets no verdict.", reasons),
  };
}

/** Options with some of them changed. One that is written as a field keeps its description, and gets a new default. */
export function mergedOptions(options: Readonly<Record<string, unknown>>, changes: object): Record<string, unknown> {
  const changed = Object.entries(changes).map(([name, value]) => [
    name,
    isObject(options[name]) && !isObject(value) ? { ...options[name], default: value } : value,
  ]);
  return { ...options, ...Object.fromEntries(changed) };
}

/** The entries that every row's schema starts with. */
export const rowIdentity = {
  id: optional("A unique handle, for patches.", label(LIMITS.nameLength)),
  name: name(),
};

/** With fewer distinct values than this, a factor that they share is an accident. */
const MIN_DISTINCT = 3;
const FINEST_SCALE = 1e6;

/** The largest of 1, 2, 5, 10, 20 and so on that is at most `limit`, or else 1. */
function roundNumber(limit: number): number {
  let power = 1;
  while (power * 10 <= limit) power *= 10;
  return power * ([5, 2].find((digit) => power * digit <= limit) ?? 1);
}

/** A step that suits these numbers: about a tenth of a typical one, and no finer than they are written. */
export function stepFor(values: readonly number[]): number {
  const sizes = values.map((value) => Math.round(Math.abs(value) * FINEST_SCALE)).filter((size) => size > 0);
  if (sizes.length === 0) return 1;
  const shared = sizes.reduce(gcd);
  const grain = new Set(sizes).size >= MIN_DISTINCT ? shared : gcd(shared, FINEST_SCALE);
  return (grain * roundNumber(median(sizes) / grain / 10)) / FINEST_SCALE;
}
