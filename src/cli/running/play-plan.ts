import { availableParallelism } from "node:os";
import { sumOf } from "../../domain/core/work.ts";
import type { Plan, Played, Range, Run } from "../../domain/plan.ts";
import type { GameModule } from "../game-module.ts";
import { type PlayedShard, type ShardExecutor, thisThread, threadPool } from "./executors.ts";

/** A run that is over sooner than this would only lose by starting threads. */
const SOLO_MILLISECONDS = 250;
/** A step cannot be split, and one of more work than this would keep this thread deaf to Ctrl-C. */
const MAX_SOLO_STEP_WORK = 2_000_000;

const FIRST_SHARD_WORK = 20_000;
const MAX_GROWTH = 16;
/** Short enough for a lively progress bar and a prompt Ctrl-C. */
const SHARD_MILLISECONDS = 100;
/** About what it takes to write a tally out, pass it between threads and merge it: for the tally, and for each sum. */
const HANDLING_MILLISECONDS = { tally: 0.2, sum: 0.0005 };
/** A thread plays at least this many times as long as its tally takes to handle. */
const PLAY_TO_HANDLING = 5;

/** The usual and the least work of a shard, by the clock. How steps are split makes no difference to a result. */
function resized(usual: number, work: number, { played, milliseconds }: PlayedShard, threads: number): number[] {
  const sums = sumOf(Object.values("sums" in played ? played.sums : {}), ({ length }) => length);
  const shortest = PLAY_TO_HANDLING * (HANDLING_MILLISECONDS.tally + sums * HANDLING_MILLISECONDS.sum);
  // One thread merges for all, so the more there are, the more seldom each may report.
  const wanted = Math.max(SHARD_MILLISECONDS, shortest * (threads + 1));
  const fitting = work * Math.min(MAX_GROWTH, wanted / milliseconds);
  // A shard that its stage cut short is no reason to shrink the next.
  const next = milliseconds < wanted ? Math.max(usual, fitting) : fitting;
  return [next, (next * shortest) / wanted];
}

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
    let [usual, least] = [FIRST_SHARD_WORK, FIRST_SHARD_WORK];
    try {
      do {
        const { stage } = run;
        let from = Math.max(stage.from, underWay.at(-1)?.[0].to ?? 0);
        while (from < stage.to && underWay.length < executor.window) {
          // Shards shrink near a stage's end, so that threads finish together.
          const share = run.workOf({ from, to: stage.to }) / executor.window;
          const range = { from, to: run.shardEnd(from, Math.min(usual, Math.max(least, share))) };
          underWay.push([range, executor.play(run.shard(range))]);
          from = range.to;
        }
        const [[range, playing]] = underWay.splice(0, 1);
        const shard = await playing;
        [usual, least] = resized(usual, run.workOf(range), shard, executor.threads);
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
