/** What each thread of a pool runs. */
import { workerData } from "node:worker_threads";
import { BUILT_IN_GAMES } from "../../domain/games/index.ts";
import type { Task, TaskResult } from "../../domain/lab/tuning/tasks.ts";
import { type Plan, planTournament } from "../../domain/tournament-plan.ts";
import { planTuning, type TuningPlan } from "../../domain/tuning-plan.ts";
import { UsageError } from "../failure.ts";
import { withModule } from "../games.ts";
import type { Reply, ThreadData } from "./pool.ts";
import { type PlayedShard, playShard, type Shard } from "./shard.ts";
import { evaluateTask } from "./tuning.ts";

// Tinypool puts its own data first.
const { request, module, workBudget }: ThreadData = workerData[1];
const games = await withModule(BUILT_IN_GAMES, module);
let tournament: Plan | undefined;
let tuning: TuningPlan | undefined;

function reply<Result>(work: () => Result): Reply<Result> {
  try {
    return { result: work() };
  } catch (error) {
    if (error instanceof UsageError) return { refusal: error.message };
    throw error;
  }
}

export function play(shard: Shard): Reply<PlayedShard> {
  tournament ??= planTournament(games, request);
  return reply(playShard.bind(null, tournament, shard));
}

export function evaluate(task: Task): Reply<TaskResult> {
  tuning ??= planTuning(games, request, workBudget);
  return reply(evaluateTask.bind(null, tuning, task));
}
