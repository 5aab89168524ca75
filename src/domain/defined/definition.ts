/** Checks a definition as a whole, since it may come from JavaScript with no compiler to look at it. */
import * as v from "valibot";
import { pointerTo, refuse } from "../core/errors.ts";
import { type Field, type Fields, valueSchema } from "../core/fields.ts";
import { LOSS_FOR_ALL, TIMEOUT } from "../core/outcome.ts";
import {
  dictionary,
  expected,
  flag,
  integer,
  isObject,
  label,
  list,
  name,
  oneOf,
  parse,
  strictObject,
} from "../core/schema.ts";
import { type Sides, teamsAt } from "../core/sides.ts";
import { MAX_ENDINGS, MAX_SEATS } from "../core/tally.ts";
import { quoted } from "../core/text.ts";
import { OutcomeReader } from "./outcome.ts";
import type { Adapter, AnyDefinition, Rules, Simulation, WrittenFields } from "./types.ts";

export const DEFINED_LIMITS = {
  fields: 64,
  items: 1000,
  picks: 100,
  bots: 64,
  playouts: 100_000,
  maxSteps: 1_000_000,
} as const;

const DEFAULT_MAX_STEPS = 1000;

/** A definition's code, with its defaults filled in. It has `rules` or `play`. */
export interface Program {
  readonly name: string;
  readonly seats: readonly number[];
  readonly sides: Sides;
  readonly outcomes: OutcomeReader;
  readonly endings: readonly string[];
  readonly maxSteps: number;
  readonly rules: Rules;
  readonly play?: Simulation["play"];
  readonly adapter?: Adapter;
}

const code = v.function(expected("a function"));
const number = v.pipe(v.number(expected("a number")), v.finite(expected("a finite number")));
const fields = dictionary(v.unknown(), DEFINED_LIMITS.fields);

const team = list(integer(0, MAX_SEATS - 1), 1, MAX_SEATS - 1);

const description = {
  name: v.pipe(name(), v.regex(/^[\w-]+$/, expected('a name of letters, digits, "-" and "_"'))),
  seats: v.optional(list(integer(1, MAX_SEATS), 1, MAX_SEATS)),
  cooperative: v.optional(flag),
  teams: v.optional(
    v.lazy((given) =>
      typeof given === "string"
        ? oneOf("kind of teams", ["dealt"])
        : Array.isArray(given)
          ? list(team, 2, MAX_SEATS)
          : dictionary(team, MAX_SEATS),
    ),
  ),
  options: v.optional(fields),
  player: v.optional(fields),
  roster: v.optional(v.array(v.unknown(), expected("a list of players"))),
  items: v.optional(
    strictObject({
      fields,
      defaults: v.array(v.unknown(), expected("a list of items")),
      picks: v.optional(integer(1, DEFINED_LIMITS.picks)),
    }),
  ),
  endings: v.optional(list(name(), 1, MAX_ENDINGS)),
  revision: v.optional(label(100)),
};

const simulationSchema = strictObject({ ...description, play: code });

const rulesSchema = strictObject({
  ...description,
  start: code,
  legal: code,
  step: code,
  outcome: code,
  toMove: v.optional(code),
  bots: v.optional(dictionary(code, DEFINED_LIMITS.bots)),
  resample: v.optional(code),
  view: v.optional(code),
  evaluate: v.optional(code),
  moveName: v.optional(code),
  narrate: v.optional(code),
  maxSteps: v.optional(integer(1, DEFINED_LIMITS.maxSteps)),
});

const fieldSchema = strictObject({
  type: v.optional(oneOf("type", ["number", "boolean", "text", "dice"])),
  default: v.nullable(v.union([number, flag, v.string()], expected("a number, true, false or text"))),
  nullable: v.optional(flag),
  min: v.optional(number),
  max: v.optional(number),
  integer: v.optional(flag),
  step: v.optional(v.pipe(number, v.gtValue(0, expected("a number above 0")))),
  choices: v.optional(list(v.union([number, name()], expected("a number or text")), 1, DEFINED_LIMITS.items)),
  about: v.optional(v.string(expected("text"))),
});

const TYPES: Readonly<Record<string, Field["type"]>> = { number: "number", boolean: "boolean", string: "text" };

function readField(key: string, written: unknown, at: string): Field {
  const given = parse(fieldSchema, isObject(written) ? written : { default: written }, at);
  const type = given.type ?? TYPES[typeof (given.default ?? given.choices?.[0])];
  if (!type) refuse(at, 'A field whose default is null needs a "type".');
  const field = { ...given, type };
  parse(valueSchema(key, field), field.default, `${at}/default`);
  return field;
}

export function refuseReserved(given: object | undefined, reserved: readonly string[], at: string): void {
  const taken = reserved.find((key) => Object.hasOwn(given ?? {}, key));
  if (taken) refuse(at + pointerTo(taken), `${quoted(taken)} is reserved. Choose another name.`);
}

export function readFields(written: WrittenFields | undefined, reserved: readonly string[], at: string): Fields {
  refuseReserved(written, reserved, at);
  const entries = Object.entries(written ?? {});
  return Object.fromEntries(entries.map(([key, each]) => [key, readField(key, each, at + pointerTo(key))]));
}

function readSides({ cooperative, teams: written }: AnyDefinition, seats: readonly number[]): Sides {
  if (written === undefined) return cooperative ? { cooperative } : {};
  if (cooperative) refuse("/teams", "A co-operative game is one team. Remove one of the two.");
  if (written === "dealt") return { teams: written };
  const teams = Object.entries(written).map(([key, own]) => ({
    name: Array.isArray(written) ? `Team ${key}` : key,
    seats: own,
  }));
  for (const count of seats.filter((each) => each > 1)) {
    const seated = teamsAt({ teams }, count).map((each) => each.seats);
    if (seated.length < 2 || seated.flat().length !== count || new Set(seated.flat()).size !== count) {
      refuse(
        "/teams",
        `Expected at least 2 teams at a table of ${count}, and each of its seats in exactly one of them.`,
      );
    }
  }
  return { teams };
}

function usualEndings({ cooperative, teams }: Sides, seats: readonly number[]): string[] {
  if (cooperative || teams === "dealt" || seats.every((count) => count === 1)) return ["win", LOSS_FOR_ALL];
  return ["win", "draw"];
}

export function readProgram(definition: AnyDefinition): Program {
  parse<unknown>(definition?.play === undefined ? rulesSchema : simulationSchema, definition);
  const { name, seats = [2], play } = definition;
  const sides = readSides(definition, seats);
  const endings = [...new Set([...(definition.endings ?? usualEndings(sides, seats)), TIMEOUT])];
  if (endings.length > MAX_ENDINGS) refuse("/endings", `Expected at most ${MAX_ENDINGS} endings, with "timeout".`);
  const rules = definition as Rules;
  const adapter = Reflect.get(definition, Symbol.for("evenmatch.adapter"));
  const maxSteps = play ? 1 : (rules.maxSteps ?? DEFAULT_MAX_STEPS);
  return {
    name,
    seats,
    sides,
    outcomes: new OutcomeReader(endings, sides, seats),
    endings,
    maxSteps,
    rules,
    play,
    adapter,
  };
}
