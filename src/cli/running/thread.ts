/** What each thread of a pool runs. */
import { workerData } from "node:worker_threads";
import { BUILT_IN_GAMES } from "../../domain/games/index.ts";
import type { Shard } from "../../domain/plan.ts";
import { resumePlan } from "../../domain/plans.ts";
import { UsageError } from "../failure.ts";
import { withModule } from "../games.ts";
import { playShard, type Reply, type ThreadData } from "./executors.ts";

// Tinypool puts its own data first.
const { module, ...recipe }: ThreadData = workerData[1];
const plan = resumePlan(await withModule(BUILT_IN_GAMES, module), recipe);

export default function play(shard: Shard): Reply {
  try {
    return playShard(plan, shard);
  } catch (error) {
    if (error instanceof UsageError) return { refusal: error.message };
    throw error;
  }
}
