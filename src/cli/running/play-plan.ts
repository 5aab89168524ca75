import { availableParallelism } from "node:os";
import { EMPTY_TALLY, mergeTallies, type Tally } from "../../domain/core/tally.ts";
import { type Plan, shardEnd } from "../../domain/tournament-plan.ts";
import type { GameModule } from "../game-module.ts";
import { type ShardExecutor, thisThread, threadPool } from "./executors.ts";
import { SOLO_MILLISECONDS } from "./pool.ts";
import type { PlayedShard } from "./shard.ts";
import { ShardSizer } from "./shard-sizer.ts";

/** A round cannot be split, and one of more work than this would keep this thread deaf to Ctrl-C. */
const MAX_SOLO_ROUND_WORK = 2_000_000;

interface Running {
  /** Without a count, a run starts on this thread and moves to all cores if it proves long. */
  readonly threads?: number;
  /** A user's game, for the threads to load. */
  readonly module?: GameModule;
  /** The tally of the plan's first rounds, to go on from. */
  readonly start?: Tally;
  /** Gets the tally of the first rounds each time it grows. */
  readonly onTally?: (tally: Tally) => void;
}

function isFinished(plan: Plan, tally: Tally): boolean {
  return tally.rounds >= plan.rounds || (plan.stages.includes(tally.rounds) && plan.canStop(tally));
}

/** Yields the shards from round `from` on, in order, while later ones are being played. */
async function* shardsOf(plan: Plan, from: number, executor: ShardExecutor): AsyncGenerator<PlayedShard> {
  const underWay: Promise<PlayedShard>[] = [];
  const sizer = new ShardSizer(plan, executor);
  let next = from;

  while (next < plan.rounds || underWay.length > 0) {
    while (next < plan.rounds && underWay.length < executor.window) {
      const to = shardEnd(plan, next, sizer.workFrom(next));
      underWay.push(executor.run({ from: next, to }));
      next = to;
    }
    const [oldest] = underWay.splice(0, 1);
    const played = await oldest;
    sizer.learn(played);
    yield played;
  }
}

export async function playPlan(plan: Plan, { threads, module, start = EMPTY_TALLY, onTally }: Running): Promise<Tally> {
  let tally = start;

  async function playOn(executor: ShardExecutor, hasHadEnough: () => boolean): Promise<void> {
    try {
      for await (const played of shardsOf(plan, tally.rounds, executor)) {
        tally = mergeTallies(tally, played.tally);
        onTally?.(tally);
        if (isFinished(plan, tally) || hasHadEnough()) return;
      }
    } finally {
      await executor.close();
    }
  }

  const width = threads ?? Math.min(availableParallelism(), plan.rounds - start.rounds);
  const began = performance.now();
  const provesLong = (): boolean => {
    const spent = performance.now() - began;
    const left = (spent * (plan.rounds - tally.rounds)) / (tally.rounds - start.rounds);
    return width > 1 && spent > SOLO_MILLISECONDS && left > 2 * SOLO_MILLISECONDS;
  };

  const startsSolo = (threads ?? 1) === 1 && plan.workPerRound <= MAX_SOLO_ROUND_WORK;
  if (!isFinished(plan, tally) && startsSolo) await playOn(thisThread(plan), provesLong);
  if (!isFinished(plan, tally)) await playOn(await threadPool(plan, width, module), () => false);
  return tally;
}
