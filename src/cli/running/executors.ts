/** Where shards are played: on this thread, or on a pool of others. */
import { setImmediate } from "node:timers/promises";
import type { Plan } from "../../domain/tournament-plan.ts";
import { UsageError } from "../failure.ts";
import type { GameModule } from "../game-module.ts";
import { type PlayedShard, playShard, type Shard } from "./shard.ts";

export interface ShardExecutor {
  readonly threads: number;
  /** How many shards to keep under way. */
  readonly window: number;
  play(shard: Shard): Promise<PlayedShard>;
  close(): Promise<void>;
}

/** What each thread is started with. */
export interface ThreadData {
  readonly request: unknown;
  readonly module?: GameModule;
}

/** An error loses its class between threads, so a `UsageError` travels as its message. */
export type Reply<Value> = { readonly value: Value } | { readonly refusal: string };

function unwrapped<Value>(reply: Reply<Value>): Value {
  if ("refusal" in reply) throw new UsageError(reply.refusal);
  return reply.value;
}

export function thisThread(plan: Plan): ShardExecutor {
  return {
    threads: 1,
    window: 1,
    // The pause lets signals and timers through.
    play: (shard) => setImmediate().then(() => playShard(plan, shard)),
    close: async () => {},
  };
}

export async function threadPool(plan: Plan, threads: number, module?: GameModule): Promise<ShardExecutor> {
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: new URL("thread.js", import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    workerData: { request: plan.request, module } satisfies ThreadData,
  });
  // Shards are merged in order, so the other threads need work to go on with while one of them is late.
  return {
    threads,
    window: 3 * threads,
    play: (shard) => pool.run(shard).then(unwrapped<PlayedShard>),
    close: () => pool.destroy(),
  };
}
