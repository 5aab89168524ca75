import * as v from "valibot";
import { LIMITS, VERSION } from "../../src/domain/core/limits.ts";
import { about } from "../../src/domain/core/schema.ts";
import { describeGame, gameSchema } from "../../src/domain/description.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";

const JOB_ACCESS = ["open", "token", "none"] as const;

const limits = v.record(v.string(), v.number());

export const gamesSchema = v.object({
  version: v.literal(VERSION),
  games: v.array(gameSchema),
  limits: about("The limits of every game, and this server's `workBudget`.", limits),
  jobs: about("Whether starting a job here is open, takes a token, or is not possible.", v.picklist(JOB_ACCESS)),
});

type Games = v.InferOutput<typeof gamesSchema>;

export function listGames(workBudget: number, jobs: Games["jobs"]): Games {
  return { version: VERSION, games: BUILT_IN_GAMES.map(describeGame), limits: { ...LIMITS, workBudget }, jobs };
}
