/** A tuning on this machine. Its search asks for batches of tasks, and gets the same answers from any number of threads. */
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { formatList, printable, quoted } from "../../domain/core/text.ts";
import type { PlayedTuning } from "../../domain/lab/tuning/result.ts";
import { type Task, type TaskResult, trialRequest } from "../../domain/lab/tuning/tasks.ts";
import type { TuningPlan } from "../../domain/tuning-plan.ts";
import { withSeedTold } from "../failure.ts";
import type { GameModule } from "../game-module.ts";
import { Progress } from "../terminal/progress.ts";
import { openPool, type Pool, type Reply, replyOf, resultOf, SOLO_MILLISECONDS } from "./pool.ts";

interface Options {
  /** Without a count, a tuning starts on this thread and moves to all cores if it proves long. */
  readonly threads?: number;
  readonly module?: GameModule;
}

/** A task takes only milliseconds, so every thread gets the whole batch and takes the next task as it falls idle. */
export interface Batch {
  readonly tasks: readonly Task[];
  /** In shared memory: the number of the next task. */
  readonly next: Int32Array;
}

export type Evaluated = readonly [task: number, Reply<TaskResult>];

/** A mistake may show only under a candidate's edits, so a replay needs them. */
function editsTold({ edits }: Task): string {
  const told = edits.map(
    ({ name, field, to }) => `${quoted(field)} of ${quoted(name)} at ${printable(JSON.stringify(to))}`,
  );
  return edits.length > 0 ? ` The tuner was trying ${formatList(told)}.` : "";
}

/** Does tasks of a batch until none is left. */
export function* shareOf(plan: TuningPlan, { tasks, next }: Batch): Generator<Evaluated> {
  for (let at = Atomics.add(next, 0, 1); at < tasks.length; at = Atomics.add(next, 0, 1)) {
    const task = tasks[at];
    const { seed } = trialRequest(plan.request, task.purpose);
    const evaluate = (): TaskResult => plan.evaluate(task);
    yield [at, replyOf(() => withSeedTold(seed, evaluate, () => editsTold(task)))];
  }
}

export async function tuneLocally(plan: TuningPlan, { threads, module }: Options): Promise<PlayedTuning> {
  const { request, workBudget } = plan;
  // This thread plays too, since it has already loaded the game and warmed up.
  const others = (threads ?? availableParallelism()) - 1;
  const soloUntil = performance.now() + (threads ? 0 : SOLO_MILLISECONDS);
  const progress = new Progress();
  let pool: Pool<Batch, Evaluated[]> | undefined;
  let done = 0;

  async function evaluateAll(tasks: readonly Task[]): Promise<TaskResult[]> {
    const batch = { tasks, next: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) };
    const replies = new Map<number, Reply<TaskResult>>();
    const shares = new Set<Promise<Evaluated[]>>();
    const note = ([at, reply]: Evaluated): void => {
      replies.set(at, reply);
      if ("result" in reply) done = Math.min(workBudget, done + reply.result.work);
      progress.show({ done, total: workBudget, unit: "units of work", isCap: true });
    };
    const share = async (): Promise<void> => {
      if (others === 0 || shares.size > 0 || performance.now() < soloUntil) return;
      pool ??= await openPool<Batch, Evaluated[]>("evaluate", others, { request, module, workBudget });
      while (shares.size < Math.min(others, tasks.length - 1)) shares.add(pool.run(batch));
    };

    await share();
    for (const evaluated of shareOf(plan, batch)) {
      note(evaluated);
      // The pause lets the pool hear of threads that have started.
      await Promise.all([share(), setImmediate()]);
    }
    // A thread that is still starting has taken no task, and is not waited for.
    while (replies.size < tasks.length) {
      const [first, evaluated] = await Promise.race(Array.from(shares, async (each) => [each, await each] as const));
      shares.delete(first);
      evaluated.forEach(note);
    }
    return tasks.map((_, at) => resultOf(replies.get(at) as Reply<TaskResult>));
  }

  try {
    const stages = plan.stages();
    let stage = stages.next();
    while (!stage.done) stage = stages.next(await evaluateAll(stage.value));
    return stage.value;
  } finally {
    progress.clear();
    await pool?.close();
  }
}
