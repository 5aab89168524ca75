/** Where shards are played: on this thread, or on a pool of others. */
import { setImmediate } from "node:timers/promises";
import type { Plan, Played, Recipe, Shard } from "../../domain/plan.ts";
import { UsageError, withSeedTold } from "../failure.ts";
import type { GameModule } from "../game-module.ts";

export interface PlayedShard {
  readonly played: Played;
  readonly milliseconds: number;
}

export function playShard(plan: Plan, shard: Shard): PlayedShard {
  const start = performance.now();
  const played = withSeedTold(plan.request.seed, () => plan.perform(shard), plan.circumstances);
  return { played, milliseconds: performance.now() - start };
}

export interface ShardExecutor {
  readonly threads: number;
  /** How many shards to keep under way. */
  readonly window: number;
  play(shard: Shard): Promise<PlayedShard>;
  close(): Promise<void>;
}

/** What each thread is started with. */
export interface ThreadData extends Recipe {
  readonly module?: GameModule;
}

/** An error loses its class between threads, so a `UsageError` travels as its message. */
export type Reply = PlayedShard | { readonly refusal: string };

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
  const filename = new URL("thread.js", import.meta.url).href;
  const workerData: ThreadData = { kind: plan.kind, request: plan.request, workBudget: plan.workBudget, module };
  const pool = new Tinypool({ filename, minThreads: threads, maxThreads: threads, workerData });
  return {
    threads,
    // Shards are merged in order, so the other threads need work to go on with while one of them is late.
    window: 3 * threads,
    play(shard) {
      const playing = pool.run(shard).then((reply: Reply) => {
        if ("refusal" in reply) throw new UsageError(reply.refusal);
        return reply;
      });
      // Shards are awaited in order, so that the first failure is the same on any number of threads. Later ones are dropped.
      playing.catch(() => {});
      return playing;
    },
    close: () => pool.destroy(),
  };
}
