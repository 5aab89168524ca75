/** What each thread of a pool runs. */
import { workerData } from "node:worker_threads";
import { BUILT_IN_GAMES } from "../../domain/games/index.ts";
import { type Plan, planTournament } from "../../domain/tournament-plan.ts";
import { planTuning, type TuningPlan } from "../../domain/tuning-plan.ts";
import { withModule } from "../games.ts";
import { type Reply, replyOf, type ThreadData } from "./pool.ts";
import { type PlayedShard, playShard, type Shard } from "./shard.ts";
import { type Batch, type Evaluated, shareOf } from "./tuning.ts";

// Tinypool puts its own data first.
const { request, module, workBudget }: ThreadData = workerData[1];
const games = await withModule(BUILT_IN_GAMES, module);
let tournament: Plan | undefined;
let tuning: TuningPlan | undefined;

export function play(shard: Shard): Reply<PlayedShard> {
  tournament ??= planTournament(games, request);
  return replyOf(playShard.bind(null, tournament, shard));
}

export function evaluate(batch: Batch): Reply<Evaluated[]> {
  tuning ??= planTuning(games, request, workBudget);
  return { result: [...shareOf(tuning, batch)] };
}
