/** A tournament request, checked and priced but not played. With it, a page needs none of a game's code. */
import * as v from "valibot";
import type { GameFields } from "../../src/domain/core/fields.ts";
import type { Games } from "../../src/domain/core/game.ts";
import { VERSION } from "../../src/domain/core/limits.ts";
import { about } from "../../src/domain/core/schema.ts";
import { gameSchema } from "../../src/domain/description.ts";
import type { FullTournamentRequest } from "../../src/domain/lab/request.ts";
import { gameOf } from "../../src/domain/request.ts";
import { planFor } from "../../src/domain/tournament-plan.ts";
import { tournamentResultSchema } from "../../src/domain/tournament-result.ts";

export const planSchema = v.object({
  version: v.literal(VERSION),
  request: tournamentResultSchema.entries.request,
  rounds: about("The most rounds that would be played.", v.number()),
  battlesPerRound: v.number(),
  workPerRound: about("Times `rounds`, it is the work to compare with the server's `workBudget`.", v.number()),
  fields: gameSchema.entries.fields,
});

export interface PlanSummary extends Omit<v.InferOutput<typeof planSchema>, "request" | "fields"> {
  readonly request: FullTournamentRequest;
  /** Those of this request, which in a duel declares its own. */
  readonly fields: GameFields;
}

export function summarizePlan(games: Games, document: unknown): PlanSummary {
  const game = gameOf(games, document);
  const { request, rounds, battlesPerRound, workPerRound } = planFor(game, document);
  return { version: VERSION, request, rounds, battlesPerRound, workPerRound, fields: game.fields };
}
