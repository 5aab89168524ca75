/** What each thread of the pool runs. */
import { workerData } from "node:worker_threads";
import { BUILT_IN_GAMES } from "../../domain/games/index.ts";
import { planTournament } from "../../domain/tournament-plan.ts";
import { type PlayedShard, playShard, type Shard } from "./shard.ts";

// Tinypool puts its own data first.
const plan = planTournament(BUILT_IN_GAMES, workerData[1]);

export default function play(shard: Shard): PlayedShard {
  return playShard(plan, shard);
}
