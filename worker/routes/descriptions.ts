/** The games, and a request that is checked and priced but not played. With these, a page needs none of a game's code. */
import * as v from "valibot";
import type { Games } from "../../src/domain/core/game.ts";
import { LIMITS, VERSION } from "../../src/domain/core/limits.ts";
import { about } from "../../src/domain/core/schema.ts";
import { describeGame, gameSchema } from "../../src/domain/description.ts";
import { gameOf } from "../../src/domain/request.ts";
import { planFor } from "../../src/domain/tournament-plan.ts";
import { tournamentResultSchema } from "../../src/domain/tournament-result.ts";
import { plannedWithin } from "../budget.ts";

const JOB_ACCESS = ["open", "token", "none"] as const;

const limits = v.record(v.string(), v.number());

export const gamesSchema = v.object({
  version: v.literal(VERSION),
  games: v.array(gameSchema),
  limits: about("The limits of every game, and this server's `workBudget`.", limits),
  jobs: about("Whether starting a job here is open, takes a token, or is not possible.", v.picklist(JOB_ACCESS)),
});

type Listing = v.InferOutput<typeof gamesSchema>;

export function listGames(games: Games, workBudget: number, jobs: Listing["jobs"]): Listing {
  return { version: VERSION, games: games.map(describeGame), limits: { ...LIMITS, workBudget }, jobs };
}

export const planSchema = v.object({
  version: v.literal(VERSION),
  request: tournamentResultSchema.entries.request,
  rounds: about("The most rounds that would be played.", v.number()),
  battlesPerRound: v.number(),
  workPerRound: about("Times `rounds`, it is the work to compare with the server's `workBudget`.", v.number()),
  fields: gameSchema.entries.fields,
});

/** The `fields` are those of this request, which in a duel declares its own. */
export function summarizePlan(games: Games, document: unknown, workBudget: number): v.InferOutput<typeof planSchema> {
  const game = gameOf(games, document);
  const { request, rounds, battlesPerRound, workPerRound } = plannedWithin(workBudget, () => planFor(game, document));
  const { fields } = describeGame(game);
  return { version: VERSION, request: { ...request }, rounds, battlesPerRound, workPerRound, fields };
}
