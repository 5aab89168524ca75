/** Where shards are played: on this thread, or on a pool of others. */
import { setImmediate } from "node:timers/promises";
import type { Plan } from "../../domain/tournament-plan.ts";
import type { GameModule } from "../game-module.ts";
import { openPool, type Pool } from "./pool.ts";
import { type PlayedShard, playShard, type Shard } from "./shard.ts";

export interface ShardExecutor extends Pool<Shard, PlayedShard> {
  readonly threads: number;
  /** How many shards to keep under way. */
  readonly window: number;
}

export function thisThread(plan: Plan): ShardExecutor {
  return {
    threads: 1,
    window: 1,
    // The pause lets signals and timers through.
    run: (shard) => setImmediate().then(() => playShard(plan, shard)),
    close: async () => {},
  };
}

export async function threadPool({ request }: Plan, threads: number, module?: GameModule): Promise<ShardExecutor> {
  // Shards are merged in order, so the other threads need work to go on with while one of them is late.
  return {
    threads,
    window: 3 * threads,
    ...(await openPool<Shard, PlayedShard>("play", threads, { request, module })),
  };
}
