/** Plays a plan in shards. The clock decides only how rounds are split, which makes no difference to a tally. */
import { availableParallelism } from "node:os";
import { type Plan, shardEnd } from "../../domain/tournament/plan.ts";
import { EMPTY_TALLY, mergeTallies, type Tally } from "../../domain/tournament/tally.ts";
import { type Lanes, thisThread, threadPool } from "./lanes.ts";
import type { PlayedShard } from "./shard.ts";

const FIRST_SHARD_WORK = 20_000;
/** For each thread, so that tallies reach this one at the same rate however many there are. */
const SHARD_MILLISECONDS = 100;
const MOST_GROWTH = 4;
/** A run that is over sooner than this would only lose by starting threads. */
const SOLO_MILLISECONDS = 250;

interface Running {
  /** Without a count, a run starts on this thread and moves to all cores if it proves long. */
  readonly threads?: number;
  /** The tally of the plan's first rounds, to go on from. */
  readonly start?: Tally;
  /** Gets the tally of the first rounds each time it grows. */
  readonly onTally?: (tally: Tally) => void;
}

function isFinished(plan: Plan, tally: Tally): boolean {
  return tally.rounds >= plan.rounds || (plan.stages.includes(tally.rounds) && plan.isSettled(tally));
}

/** Yields the shards from round `from` on, in order, while later ones are being played. */
async function* shardsOf(plan: Plan, from: number, lanes: Lanes): AsyncGenerator<PlayedShard> {
  const underWay: Promise<PlayedShard>[] = [];
  let work = FIRST_SHARD_WORK;
  let next = from;

  while (next < plan.rounds || underWay.length > 0) {
    while (next < plan.rounds && underWay.length < lanes.window) {
      // Shards shrink towards the end, so that the threads finish together.
      const share = Math.max(work / 16, ((plan.rounds - next) * plan.workARound) / lanes.window);
      const to = shardEnd(plan, next, Math.min(work, share));
      const playing = lanes.play({ from: next, to });
      // A failure is raised when its shard's turn comes, and does not matter if the run ends before that.
      playing.catch(() => {});
      underWay.push(playing);
      next = to;
    }
    const [oldest] = underWay.splice(0, 1);
    const played = await oldest;
    const growth = Math.min(MOST_GROWTH, (SHARD_MILLISECONDS * lanes.threads) / played.milliseconds);
    const workDone = played.tally.rounds * plan.workARound;
    // A shard that a stage cut short is mostly overhead, and is no reason to shrink the next.
    work = growth > 1 ? Math.max(work, workDone * growth) : Math.max(work / 2, FIRST_SHARD_WORK);
    yield played;
  }
}

export async function playPlan(plan: Plan, { threads, start = EMPTY_TALLY, onTally }: Running): Promise<Tally> {
  let tally = start;

  async function playOn(lanes: Lanes, hasHadEnough: () => boolean): Promise<void> {
    try {
      for await (const played of shardsOf(plan, tally.rounds, lanes)) {
        tally = mergeTallies(tally, played.tally);
        onTally?.(tally);
        if (isFinished(plan, tally) || hasHadEnough()) return;
      }
    } finally {
      await lanes.close();
    }
  }

  const width = threads ?? availableParallelism();
  const began = performance.now();
  const provesLong = (): boolean => {
    const spent = performance.now() - began;
    const left = (spent * (plan.rounds - tally.rounds)) / (tally.rounds - start.rounds);
    return width > 1 && spent > SOLO_MILLISECONDS && left > 2 * SOLO_MILLISECONDS;
  };

  if (!isFinished(plan, tally) && (threads ?? 1) === 1) await playOn(thisThread(plan), provesLong);
  if (!isFinished(plan, tally)) await playOn(await threadPool(plan, width), () => false);
  return tally;
}
