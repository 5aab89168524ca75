/** A tuning on this machine. Its search asks for batches of tasks, and gets the same answers from any number of threads. */
import { availableParallelism } from "node:os";
import type { PlayedTuning } from "../../domain/lab/tuning/result.ts";
import { type Task, type TaskResult, trialRequest } from "../../domain/lab/tuning/tasks.ts";
import type { TuningPlan } from "../../domain/tuning-plan.ts";
import { withSeedTold } from "../failure.ts";
import type { GameModule } from "../game-module.ts";
import { Progress } from "../terminal/progress.ts";
import { openPool, type Pool, SOLO_MILLISECONDS } from "./pool.ts";

interface Options {
  /** Without a count, a tuning starts on this thread and moves to all cores if it proves long. */
  readonly threads?: number;
  readonly module?: GameModule;
}

export function evaluateTask(plan: TuningPlan, task: Task): TaskResult {
  return withSeedTold(trialRequest(plan.request, task.purpose).seed, () => plan.evaluate(task));
}

export async function tuneLocally(plan: TuningPlan, { threads, module }: Options): Promise<PlayedTuning> {
  const { request, workBudget } = plan;
  const width = threads ?? availableParallelism();
  const soloUntil = width === 1 ? Number.POSITIVE_INFINITY : performance.now() + (threads ? 0 : SOLO_MILLISECONDS);
  const progress = new Progress();
  let pool: Pool<Task, TaskResult> | undefined;
  let done = 0;

  async function evaluateAll(tasks: readonly Task[]): Promise<TaskResult[]> {
    const results: TaskResult[] = [];
    const note = (result: TaskResult): void => {
      results.push(result);
      done = Math.min(workBudget, done + result.work);
      progress.show({ done, total: workBudget, unit: "units of work", isCap: true });
    };
    for (const task of tasks) if (performance.now() < soloUntil) note(evaluateTask(plan, task));
    if (results.length === tasks.length) return results;
    pool ??= await openPool<Task, TaskResult>("evaluate", width, { request, module, workBudget });
    for (const running of tasks.slice(results.length).map(pool.run)) note(await running);
    return results;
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
