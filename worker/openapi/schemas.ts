/** The reference's named schemas, made from the valibot schemas that check requests and type results. */
import { type JsonSchema, toJsonSchema, toJsonSchemaDefs } from "@valibot/to-json-schema";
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
const CONVERSION = { target: "draft-2020-12", errorMode: "ignore" } as const;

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

function nameOf({ name }: Game, kind: string): string {
  return name[0].toUpperCase() + name.slice(1) + kind;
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
  return toJsonSchemaDefs(definitions, { ...CONVERSION, overrideRef: ({ referenceId }) => ref(referenceId).$ref });
}
