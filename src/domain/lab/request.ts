/** The fields that the balance lab adds to a request. */

import * as v from "valibot";
import type { Address } from "../core/cells.ts";
import type { Design, GameTypes } from "../core/game.ts";
import { LIMITS, type VERSION } from "../core/limits.ts";
import {
  about,
  decimal,
  dictionary,
  expected,
  flag,
  integer,
  label,
  list,
  name,
  objectOr,
  oneOf,
  optional,
  type Schema,
  strictObject,
} from "../core/schema.ts";
import { buildsSchema, type Watched } from "./builds-schema.ts";
import { playQuestions } from "./play-schema.ts";
import type { Guess } from "./preview.ts";

/** Enough to name every row. */
const MAX_ROWS = 20_000;
/** Enough for every stat that a request can declare, and the fields beside them. */
const MAX_FIELDS = 300;
const MAX_LISTS = 16;
const LARGEST_VALUE = 1e9;

/** The least and the most, both allowed. */
export type Range = readonly number[];

function range(least: number, most: number): Schema<Range> {
  return v.pipe(
    list(decimal(least, most), 2, 2),
    v.check(
      ([low, high]) => low <= high,
      ({ input }) => `Expected the lower end first, but got [${input.join(", ")}].`,
    ),
  );
}

const lengthBand = range(0, LARGEST_VALUE);
const metricBands = dictionary(range(-LARGEST_VALUE, LARGEST_VALUE), MAX_FIELDS);

const encounterBands = strictObject({
  score: v.optional(range(0, 1)),
  length: v.optional(lengthBand),
  metrics: v.optional(metricBands),
});

const bandsSchema = strictObject({
  seatScore: optional(
    "For the first of two seats or teams, or for each of more. In a co-operative game, for the win rate.",
    range(0, 1),
  ),
  playerScore: optional("For every entrant.", range(0, 1)),
  itemEffect: optional(
    "For every item's effect on its holder's score, or on the `measure`. Turns `effects` on.",
    range(-LARGEST_VALUE, LARGEST_VALUE),
  ),
  buildScore: optional(
    "For every entrant's best build. A search for builds and a tuning check it, and a tournament does not.",
    range(0, 1),
  ),
  drawRate: v.optional(range(0, 1)),
  timeoutRate: optional(
    "For the share of battles that time out, or with `opponents` that of each encounter. Without it, a duel or a party is outside its bands where that is clearly above 5%.",
    range(0, 1),
  ),
  matchupScore: optional("For every entrant's score against each other entrant.", range(0, 1)),
  encounterScore: optional("For every entrant's score against each of the `opponents`.", range(0, 1)),
  length: optional("For the mean length of a battle, or with `opponents` of each encounter.", lengthBand),
  metrics: optional(
    "For a metric's mean, by name: for each seat where it has one, or with `opponents` for each encounter.",
    metricBands,
  ),
  encounters: optional(
    "Bands for one opponent, by its id or name. Each takes the place of `encounterScore`, `length` or that metric's.",
    dictionary(encounterBands, LIMITS.opponents),
  ),
});

/** Fields that replace those of a row or the config. They are checked once they are in place. */
const changes = dictionary(v.unknown(), MAX_FIELDS);
const key = label(LIMITS.nameLength);

const listChanges = {
  edit: optional("New values for rows, by id or name. `null` takes one away.", dictionary(changes, MAX_ROWS)),
  ban: optional("Rows to take out, by id or name.", list(key, 0, MAX_ROWS)),
  add: optional("New rows. Their indexes follow the last row's.", list(changes, 0, MAX_ROWS)),
};

export const patchSchema = strictObject({
  ...listChanges,
  lists: optional(
    "`edit`, `ban` and `add` for any list or for `tables`, by name. Outside `lists` they are the items'.",
    dictionary(strictObject(listChanges), MAX_LISTS),
  ),
  players: optional(
    "New values for players and opponents, by id or name.",
    dictionary(changes, LIMITS.entrants + LIMITS.opponents),
  ),
  config: optional("New values for options.", changes),
});

const address = {
  list: optional("One of the game's lists, the entrants of either kind, or `tables`.", name()),
  row: optional("By id or name. Without it, every row.", key),
  index: optional("In place of `row`: its place in the list, from 0.", integer(0, MAX_ROWS)),
  field: optional('Without it, every field. A table\'s entry is written as "fire.grass".', name()),
};

const wordOrAddress = (word: v.GenericSchema): Schema<string | Address> => objectOr(strictObject(address), word);

const tuningSchema = strictObject({
  vary: optional(
    "What may change: lists, options and tables by name, or cells by address. By default, what the bands are about.",
    list(wordOrAddress(name()), 1, MAX_ROWS),
  ),
  lock: optional(
    "What must not change: rows by id or name, or cells by address.",
    list(wordOrAddress(key), 0, MAX_ROWS),
  ),
  ranges: optional(
    'The values that a field may take, by the id or name of its row or table, or under "config".',
    dictionary(dictionary(range(-LARGEST_VALUE, LARGEST_VALUE), MAX_FIELDS), MAX_ROWS),
  ),
  step: optional("The size of one step. By default it suits the values' scale.", decimal(1e-6, 1e6)),
  maxEdits: optional("The most values that may change.", integer(1, MAX_ROWS)),
  maxChange: optional("The most that a number may change, as a share of itself.", decimal(0, 1000)),
  keepOrder: optional('A column such as "tier". Stats that follow its order go on doing so.', name()),
});

const MAX_SWEPT = 32;
const MAX_GROUPED = 4;

const sweepSchema = strictObject({
  ...address,
  field: about("With no `list`: an option, or a stat, which is then set for every entrant.", name()),
  values: list(
    v.nullable(v.union([v.number(), name(), v.boolean()], expected("a number, text, true or false"))),
    1,
    MAX_SWEPT,
  ),
  goal: optional("With `opponents`: the score that counts as beating one. 0.9 by default.", decimal(0, 1)),
});

const measureSchema = objectOr<string | { by: string; better?: "higher" | "lower" }>(
  strictObject({ by: name(), better: v.optional(oneOf("direction", ["higher", "lower"])) }),
  name(),
);

export const labFields = {
  patch: optional("A change to play on the same deals as the original, and compare.", patchSchema),
  effects: optional("Measure what each item adds to its holder's score.", flag),
  weights: optional("Measure what one step of each stat adds to a player's score.", flag),
  measure: optional(
    'What effects, weights, peers and builds are judged by: "score", "margin", "length" or a metric.',
    measureSchema,
  ),
  sweep: optional("Play the same deals again for each value of one option or stat.", sweepSchema),
  ...playQuestions,
  groupBy: optional(
    "Judge each item against those that share these stats or tags. Turns `effects` on.",
    list(name(), 1, MAX_GROUPED),
  ),
  cost: optional("Judge each item against its price, which is this stat or tag. Turns `effects` on.", name()),
  compareEffects: optional("With a `patch`, measure the items before it too. Turns `effects` on.", flag),
  bands: optional("The ranges that figures should lie in.", bandsSchema),
  precision: optional(
    "Stop once seat and standings scores have this half-width. `rounds` is then the cap.",
    decimal(0.00001, 0.5),
  ),
  builds: optional("What a search for builds varies. A tournament ignores it.", buildsSchema),
  tuning: optional("What a tuning may change. A tournament ignores it.", tuningSchema),
};

export type LabFields = Readonly<v.InferOutput<v.ObjectSchema<typeof labFields, undefined>>>;

export type Sweep = v.InferOutput<typeof sweepSchema>;
export type ListChanges = NonNullable<Patch["lists"]>[string];
export type Bands = v.InferOutput<typeof bandsSchema>;
export type Patch = v.InferOutput<typeof patchSchema>;
export type Tuning = v.InferOutput<typeof tuningSchema>;

export const SCHEDULES = ["round-robin", "knockout"] as const;

/** What a battle's request and a tournament's both hold. */
export interface FullRequest<S extends GameTypes> extends Design<S> {
  readonly version: typeof VERSION;
  readonly game: string;
  readonly revision?: string;
  readonly seed: string;
  readonly patch?: Patch;
}

/** A tournament request with every default filled in. */
export interface FullTournamentRequest<S extends GameTypes = GameTypes> extends FullRequest<S>, LabFields {
  readonly notes?: readonly string[];
  /** Only while it stands. */
  readonly guess?: Guess;
  readonly rounds: number | "exact";
  readonly seats: number;
  readonly schedule: (typeof SCHEDULES)[number];
  readonly effects: boolean;
  /** Only inside a tuning: the builds that it has found. */
  readonly watched?: readonly Watched[];
}
