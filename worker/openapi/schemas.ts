/** The reference's named schemas, made from the valibot schemas that check requests and type results. */
import { type ConversionConfig, type JsonSchema, toJsonSchema, toJsonSchemaDefs } from "@valibot/to-json-schema";
import * as v from "valibot";
import { battleRequestSchema } from "../../src/domain/battle-request.ts";
import type { Game, Games } from "../../src/domain/core/game.ts";
import { VERSION } from "../../src/domain/core/limits.ts";
import { about } from "../../src/domain/core/schema.ts";
import { intervalSchema } from "../../src/domain/engine/result.ts";
import { tuningResultSchema } from "../../src/domain/lab/tuning/result.ts";
import { tournamentRequestSchema } from "../../src/domain/tournament-request.ts";
import { tournamentResultSchema } from "../../src/domain/tournament-result.ts";
import { jobSummarySchema } from "../jobs/status.ts";
import { problemSchema } from "../problem.ts";
import { gamesSchema } from "../routes/games.ts";
import { planSchema } from "../routes/plans.ts";

/** JSON Schema cannot say what a `check` or a `transform` does, so those are left out. */
const CONVERSION: ConversionConfig = {
  target: "draft-2020-12",
  errorMode: "ignore",
  overrideSchema: ({ valibotSchema, jsonSchema }) =>
    // Client generators take an object with no fields for one that can have none.
    valibotSchema.type === "loose_object" ? { ...jsonSchema, additionalProperties: true } : undefined,
  overrideAction: ({ valibotAction, jsonSchema }) => {
    const written = (valibotAction as Partial<v.MetadataAction<unknown, { written?: JsonSchema }>>).metadata?.written;
    return written && { description: jsonSchema.description, ...written };
  },
};

const outcomeSchema = v.object({
  winner: about("A seat, or `null` where the point is shared.", v.nullable(v.number())),
  scores: about("By seat, in the game's own terms.", v.array(v.number())),
  shares: about("By seat, the part of the one point won.", v.array(v.number())),
  reason: v.string(),
});

const jobSchema = v.object({
  ...jobSummarySchema.entries,
  result: v.optional(tournamentResultSchema),
  estimate: v.optional(tournamentResultSchema),
  request: v.optional(tournamentResultSchema.entries.request),
});

function battleResultSchema(game: Game, request: v.GenericSchema): v.GenericSchema {
  return v.object({
    version: v.literal(VERSION),
    request,
    patched: tournamentResultSchema.entries.patched,
    moves: about("Every move played. With `request`, it is the replay.", v.array(game.schemas.entry)),
    state: game.schemas.state,
    legal: about("The moves open to the person who is to move.", v.array(v.unknown())),
    outcome: about("`null` while unfinished.", v.nullable(outcomeSchema)),
    transcript: about("Lines of text for people.", v.array(v.string())),
  });
}

/** Only the default game's requests may leave `game` out. */
function requestOf(
  game: Game,
  isDefault: boolean,
  { entries }: { readonly entries: v.ObjectEntries },
): v.GenericSchema {
  const named = isDefault ? entries.game : about("The game to play.", v.literal(game.name));
  return v.strictObject({ ...entries, game: named });
}

/** In upper camel case, as the name of a type: "high-card" gives `HighCardConfig`. */
function nameOf({ name }: Game, kind: string): string {
  return name.replace(/(?:^|[^a-z\d]+)([a-z\d])/gi, (_, first: string) => first.toUpperCase()) + kind;
}

function definitionsOf(game: Game, index: number): [string, v.GenericSchema][] {
  const battleRequest = requestOf(game, index === 0, battleRequestSchema(game));
  return [
    [nameOf(game, "BattleRequest"), battleRequest],
    [nameOf(game, "TournamentRequest"), requestOf(game, index === 0, tournamentRequestSchema(game))],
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

/** Client generators take a field with a `default` for one that is always there, and would demand it of a request. */
function withDefaultsAside(schema: JsonSchema): JsonSchema {
  const { default: value, properties, items, anyOf, additionalProperties: others, ...rest } = schema;
  const within = (part: JsonSchema | boolean): JsonSchema | boolean =>
    typeof part === "object" ? withDefaultsAside(part) : part;
  return {
    ...rest,
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, part]) => [name, within(part)])),
    }),
    ...(items && { items: Array.isArray(items) ? items.map(within) : within(items) }),
    ...(anyOf && { anyOf: anyOf.map(within) }),
    ...(others !== undefined && { additionalProperties: within(others) }),
    ...(value !== undefined && { "x-default": value }),
  };
}

export function namedSchemas(games: Games): Record<string, JsonSchema> {
  const definitions = {
    ...Object.fromEntries(games.flatMap(definitionsOf)),
    TournamentResult: tournamentResultSchema,
    Interval: intervalSchema,
    TuningResult: tuningResultSchema,
    Plan: planSchema,
    Job: jobSchema,
    Games: gamesSchema,
    Problem: problemSchema,
  };
  const schemas = toJsonSchemaDefs(definitions, {
    ...CONVERSION,
    overrideRef: ({ referenceId }) => ref(referenceId).$ref,
  });
  // The domain's result schemas know no game, so they leave open what a request holds.
  for (const { properties = {} } of [schemas.TournamentResult, schemas.TuningResult, schemas.Plan, schemas.Job]) {
    for (const field of ["request", "tuned"].filter((name) => name in properties)) {
      properties[field] = {
        description: (properties[field] as JsonSchema).description,
        ...ofAnyGame(games, "TournamentRequest"),
      };
    }
  }
  return Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, withDefaultsAside(schema)]));
}
