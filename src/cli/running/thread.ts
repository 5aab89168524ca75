/** What each thread of the pool runs. */
import { workerData } from "node:worker_threads";
import { BUILT_IN_GAMES } from "../../domain/games/index.ts";
import { planTournament } from "../../domain/tournament-plan.ts";
import { UsageError } from "../failure.ts";
import { withModule } from "../games.ts";
import type { Reply, ThreadData } from "./executors.ts";
import { type PlayedShard, playShard, type Shard } from "./shard.ts";

// Tinypool puts its own data first.
const { request, module }: ThreadData = workerData[1];
const plan = planTournament(await withModule(BUILT_IN_GAMES, module), request);

export default function play(shard: Shard): Reply<PlayedShard> {
  try {
    return { value: playShard(plan, shard) };
  } catch (error) {
    if (error instanceof UsageError) return { refusal: error.message };
    throw error;
  }
}
