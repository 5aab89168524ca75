/** Sizes shards by the clock. It decides only how steps are split, which makes no difference to a result. */
import type { Range, Run } from "../../domain/plan.ts";
import type { PlayedShard, ShardExecutor } from "./executors.ts";

const FIRST_SHARD_WORK = 20_000;
const MAX_GROWTH = 16;
/** Short enough for a lively progress bar and a prompt Ctrl-C. */
const SHARD_MILLISECONDS = 100;
/** About what it takes to write a tally out, pass it between threads and merge it: for the tally, and for each sum. */
const HANDLING_MILLISECONDS = { tally: 0.2, sum: 0.0005 };
/** A thread plays at least this many times as long as its tally takes to handle. */
const PLAY_TO_HANDLING = 5;

export class ShardSizer {
  #work = FIRST_SHARD_WORK;
  #leastWork = FIRST_SHARD_WORK;

  constructor(
    private readonly run: Run,
    private readonly executor: ShardExecutor,
  ) {}

  /** The work for the shard that starts at `from`. It shrinks near a stage's end, so that threads finish together. */
  workFrom(from: number): number {
    const share = this.run.workOf({ from, to: this.run.stage.to }) / this.executor.window;
    return Math.min(this.#work, Math.max(this.#leastWork, share));
  }

  learn(range: Range, { played, milliseconds }: PlayedShard): void {
    const sums = Object.values("sums" in played ? played.sums : {}).reduce((count, column) => count + column.length, 0);
    const shortest = PLAY_TO_HANDLING * (HANDLING_MILLISECONDS.tally + sums * HANDLING_MILLISECONDS.sum);
    // One thread merges for all, so the more there are, the more seldom each may report.
    const wanted = Math.max(SHARD_MILLISECONDS, shortest * (this.executor.threads + 1));
    const fitting = this.run.workOf(range) * Math.min(MAX_GROWTH, wanted / milliseconds);
    // A shard that its stage cut short is no reason to shrink the next.
    this.#work = milliseconds < wanted ? Math.max(this.#work, fitting) : fitting;
    this.#leastWork = (this.#work * shortest) / wanted;
  }
}
