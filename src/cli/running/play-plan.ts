import { availableParallelism } from "node:os";
import type { Plan, Played, Range, Run } from "../../domain/plan.ts";
import type { GameModule } from "../game-module.ts";
import { type PlayedShard, type ShardExecutor, thisThread, threadPool } from "./executors.ts";
import { ShardSizer } from "./shard-sizer.ts";

/** A run that is over sooner than this would only lose by starting threads. */
const SOLO_MILLISECONDS = 250;
/** A step cannot be split, and one of more work than this would keep this thread deaf to Ctrl-C. */
const MAX_SOLO_STEP_WORK = 2_000_000;

interface Running {
  /** Without a count, a run starts on this thread and moves to all cores if it proves long. */
  readonly threads?: number;
  /** A user's game, for the threads to load. */
  readonly module?: GameModule;
  /** Hears of each shard once the run has it. */
  readonly onShard: (range: Range, played: Played) => void;
}

/** Plays a run to its end. Shards are added in order, while later ones are being played. */
export async function playPlan(plan: Plan, run: Run, { threads, module, onShard }: Running): Promise<void> {
  async function playOn(executor: ShardExecutor, hasHadEnough: () => boolean): Promise<void> {
    const underWay: (readonly [Range, Promise<PlayedShard>])[] = [];
    const sizer = new ShardSizer(run, executor);
    try {
      do {
        const { stage } = run;
        let from = Math.max(stage.from, underWay.at(-1)?.[0].to ?? 0);
        while (from < stage.to && underWay.length < executor.window) {
          const range = { from, to: run.shardEnd(from, sizer.workFrom(from)) };
          underWay.push([range, executor.play(run.shard(range))]);
          from = range.to;
        }
        const [[range, playing]] = underWay.splice(0, 1);
        const shard = await playing;
        sizer.learn(range, shard);
        run.add(shard.played);
        onShard(range, shard.played);
      } while (!run.isOver && !hasHadEnough());
    } finally {
      await executor.close();
    }
  }

  if (run.isOver) return;
  const { done: doneBefore, total } = run.progress;
  const width = threads ?? Math.min(availableParallelism(), total - doneBefore);
  const began = performance.now();
  const provesLong = (): boolean => {
    const [spent, { done }] = [performance.now() - began, run.progress];
    const left = (spent * (total - done)) / (done - doneBefore);
    return width > 1 && spent > SOLO_MILLISECONDS && left > 2 * SOLO_MILLISECONDS;
  };

  const { from } = run.stage;
  const startsSolo = (threads ?? 1) === 1 && run.workOf({ from, to: from + 1 }) <= MAX_SOLO_STEP_WORK;
  if (startsSolo) await playOn(thisThread(plan), provesLong);
  if (!run.isOver) await playOn(await threadPool(plan, width, module), () => false);
}
