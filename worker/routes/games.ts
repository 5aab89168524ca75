import * as v from "valibot";
import type { Games } from "../../src/domain/core/game.ts";
import { LIMITS, VERSION } from "../../src/domain/core/limits.ts";
import { about } from "../../src/domain/core/schema.ts";
import { describeGame, gameSchema } from "../../src/domain/description.ts";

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
