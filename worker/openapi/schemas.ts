/** The reference's named schemas, made from the valibot schemas that check requests and type results. */

import { type ConversionConfig, type JsonSchema, toJsonSchema, toJsonSchemaDefs } from "@valibot/to-json-schema";
import * as v from "valibot";
import { battleRequestSchema } from "../../src/domain/battle-request.ts";
import type { Game, Games } from "../../src/domain/core/game.ts";
import { VERSION } from "../../src/domain/core/limits.ts";
import { OPPONENTS, PLAYERS } from "../../src/domain/core/lists.ts";
import { outcomeSchema } from "../../src/domain/core/outcome-schema.ts";
import { about, optional } from "../../src/domain/core/schema.ts";
import { intervalSchema } from "../../src/domain/engine/result.ts";
import { fieldEntries } from "../../src/domain/formulas/declarations.ts";
import { buildsResultSchema } from "../../src/domain/lab/builds/result.ts";
import { tuningResultSchema } from "../../src/domain/lab/tuning/result.ts";
import { tournamentRequestSchema } from "../../src/domain/tournament-request.ts";
import { tournamentResultSchema } from "../../src/domain/tournament-result.ts";
import { jobSummarySchema } from "../jobs/status.ts";
import { problemSchema } from "../problem.ts";
import { gamesSchema, planSchema } from "../routes/descriptions.ts";

/** JSON Schema cannot say what a `check` or a `transform` does, so those are left out. */
const CONVERSION: ConversionConfig = {
  target: "draft-2020-12",
  errorMode: "ignore",
  overrideSchema({ valibotSchema: schema, jsonSchema }) {
    // A lazy schema would become a reference to a definition with no name.
    if (schema.type === "lazy") return jsonSchemaOf((schema as v.LazySchema<v.GenericSchema>).getter(undefined));
    // Client generators take an object with no fields for one that can have none.
    if (schema.type === "loose_object") return { ...jsonSchema, additionalProperties: true };
    // They also take a field with a `default` for one that is always there, and would demand it of a request.
    const { default: value, ...rest } = jsonSchema;
    return value === undefined ? undefined : ({ ...rest, "x-default": value } as JsonSchema);
  },
  overrideAction: ({ valibotAction, jsonSchema }) => {
    const written = (valibotAction as Partial<v.MetadataAction<unknown, { written?: JsonSchema }>>).metadata?.written;
    return written && { description: jsonSchema.description, ...written };
  },
};

const fieldSchema = v.looseObject({
  ...fieldEntries,
  type: v.unwrap(fieldEntries.type),
  default: v.nullish(v.unwrap(fieldEntries.default)),
  required: v.optional(v.boolean()),
  nullable: v.optional(v.boolean()),
});

const gameFieldsSchema = v.looseObject({
  options: about("Those of `config`.", v.record(v.string(), fieldSchema)),
  player: about("A player's stats.", v.record(v.string(), fieldSchema)),
  item: optional("An item's stats, where the game has items.", v.record(v.string(), fieldSchema)),
  lists: optional(
    "The lists of rows in `config`, by name: each one's `fields`, and the lists that its `references` name rows of.",
    v.record(v.string(), v.looseObject({ fields: v.record(v.string(), fieldSchema), max: v.number() })),
  ),
});

const jobSchema = v.object({
  ...jobSummarySchema.entries,
  result: v.optional(v.union([tournamentResultSchema, tuningResultSchema, buildsResultSchema])),
  estimate: v.optional(tournamentResultSchema),
  request: v.optional(tournamentResultSchema.entries.request),
});

function battleResultSchema(game: Game, request: v.GenericSchema): v.GenericSchema {
  return v.object({
    version: v.literal(VERSION),
    request,
    patched: tournamentResultSchema.entries.patched,
    moves: about("Every move played. With `request`, it is the replay.", v.array(game.schemas.entry)),
    movers: optional(
      "Where a person is seated and seats take turns: the seat that made each move.",
      v.array(v.number()),
    ),
    toMove: optional("The seat of the person who is to move.", v.number()),
    state: game.schemas.state,
    legal: about("The moves open to the person who is to move.", v.array(v.unknown())),
    outcome: about("`null` while unfinished.", v.nullable(outcomeSchema)),
    transcript: about("Lines of text for people.", v.array(v.string())),
  });
}

/** In upper camel case, as the name of a type: "high-card" gives `HighCardConfig`. */
function nameOf({ name }: Game, kind: string): string {
  return name.replace(/(?:^|[^a-z\d]+)([a-z\d])/gi, (_, first: string) => first.toUpperCase()) + kind;
}

function definitionsOf(game: Game, index: number): [string, v.GenericSchema][] {
  // Only the default game's requests may leave `game` out.
  const named = index > 0 && { game: about("The game to play.", v.literal(game.name)) };
  const battleRequest = v.strictObject({ ...battleRequestSchema(game).entries, ...named });
  return [
    [nameOf(game, "BattleRequest"), battleRequest],
    [nameOf(game, "TournamentRequest"), v.strictObject({ ...tournamentRequestSchema(game).entries, ...named })],
    [nameOf(game, "Config"), game.schemas.config],
    [nameOf(game, "BattleResult"), battleResultSchema(game, battleRequest)],
  ];
}

export function ref(name: string): JsonSchema {
  return { $ref: `#/components/schemas/${name}` };
}

export function ofAnyGame(games: Games, kind: "BattleRequest" | "BattleResult" | "TournamentRequest"): JsonSchema {
  return { oneOf: games.map((game) => ref(nameOf(game, kind))) };
}

export function jsonSchemaOf(schema: v.GenericSchema): JsonSchema {
  const { $schema: _dialect, ...converted } = toJsonSchema(schema, CONVERSION);
  return converted;
}

/** The schema of a field of an object, or of each entry where that field is a list. */
function inner({ properties }: JsonSchema, field: string): JsonSchema {
  const schema = (properties?.[field] ?? {}) as JsonSchema;
  return (schema.items ?? schema) as JsonSchema;
}

/** A request of such a game declares its own stats, so those of its built-in example have no place in the reference. */
function openStats(game: Game, schemas: Record<string, JsonSchema>): void {
  const requests = ["BattleRequest", "TournamentRequest"].map((kind) => schemas[nameOf(game, kind)]);
  const players = requests.flatMap((request) => [inner(request, PLAYERS), inner(request, OPPONENTS)]);
  const config = schemas[nameOf(game, "Config")];
  for (const holder of [...players, ...Object.keys(game.fields.lists ?? {}).map((list) => inner(config, list))]) {
    for (const stat of Object.keys(game.fields.player)) delete holder.properties?.[stat];
    Object.assign(holder, { additionalProperties: true, description: "It may also give any stat of `config.stats`." });
  }
}

/** The documents that are the same for every game. */
const SHARED = {
  TournamentResult: tournamentResultSchema,
  Interval: intervalSchema,
  TuningResult: tuningResultSchema,
  BuildsResult: buildsResultSchema,
  Plan: planSchema,
  Job: jobSchema,
  Games: gamesSchema,
  GameFields: gameFieldsSchema,
  Field: fieldSchema,
  Problem: problemSchema,
};

export function namedSchemas(games: Games): Record<string, JsonSchema> {
  const definitions = { ...Object.fromEntries(games.flatMap(definitionsOf)), ...SHARED };
  const schemas: Record<string, JsonSchema> = toJsonSchemaDefs(definitions, {
    ...CONVERSION,
    overrideRef: ({ referenceId }) => ref(referenceId).$ref,
  });
  // The domain's result schemas know no game, so they leave open what a request holds.
  for (const { properties = {} } of Object.keys(SHARED).map((name) => schemas[name])) {
    for (const field of ["request", "tuned"].filter((name) => name in properties)) {
      const { description } = properties[field] as JsonSchema;
      properties[field] = { description, ...ofAnyGame(games, "TournamentRequest") };
    }
  }
  for (const holder of [inner(schemas.Games, "games"), schemas.Plan])
    Object.assign(inner(holder, "fields"), ref("GameFields"));
  for (const game of games.filter(({ specialize }) => specialize)) openStats(game, schemas);
  // The converter also gives each lazy schema a numbered definition, which nothing refers to.
  return Object.fromEntries(Object.keys(definitions).map((name) => [name, schemas[name]]));
}
