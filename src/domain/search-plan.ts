/**
 * Makes a plan of a search. A search is a generator, which cannot be stored, so a run keeps the answers that it has had.
 * Handing those to a new generator brings it to the same place, and plays nothing again.
 */

import { InputError, refuse } from "./core/errors.ts";
import { formatNumber } from "./core/text.ts";
import { sumOf } from "./core/work.ts";
import type { Priced, Staged } from "./lab/search.ts";
import { digestOf, type Journal, type Plan, type Range, type Recipe, type Run, type Shard } from "./plan.ts";

interface Search<Task extends Priced, Answer, Result> extends Required<Recipe>, Pick<Plan, "setUpWork"> {
  /** Raise it whenever a task's answer changes in form or meaning, so that stored answers are played anew. */
  readonly revision: number;
  /** It must ask for the same tasks whenever it gets the same answers. */
  stages(): Staged<Task, Answer, Result>;
  /**
   * An answer is plain data, and depends on nothing but the recipe and its task. A checkpoint compares some with those
   * of the release that resumes it, so neither a task nor an answer may hold a field's wording or aliases.
   */
  evaluate(task: Task): Answer;
  /** In sentences, what a user needs to play the task again: its seed, and how it differs from the request. */
  describe(task: Task): string;
}

export type SearchPlan<Task extends Priced, Answer, Result> = Search<Task, Answer, Result> & Plan<Result, Journal>;

/** A search that needs a budget of at least `work`, and was given less. */
export class BudgetError extends InputError {
  constructor(
    detail: string,
    readonly work: number,
  ) {
    super([{ pointer: "", detail }]);
  }
}

/** Gives back a budget that is enough for `what`, and otherwise throws, with the `advice`. */
export function checkedBudget(budget: number, least: number, what: string, advice: string): number {
  if (!Number.isFinite(budget)) refuse("", `Expected a work budget that is a number, but got ${budget}.`);
  if (budget >= least) return budget;
  const needs = `needs a work budget of at least ${formatNumber(least)}, and the budget is ${formatNumber(budget)}`;
  throw new BudgetError(`${what} ${needs}. ${advice}`, least);
}

/**
 * Answers are kept by their task and not by its number. So where a later release searches in another way, it uses
 * those that still apply, and never takes one for the answer to another question.
 */
class SearchRun<Task extends Priced, Answer, Result> implements Run<Result, Journal> {
  readonly played: { readonly answers: Record<string, Answer> } = { answers: {} };
  /** Every task so far. Those of the present stage are the last. */
  private readonly asked: { readonly task: Task; readonly key: string }[] = [];
  private stageStart = 0;
  private earlierWork = 0;
  private found?: Result;
  isOver = false;

  constructor(
    private readonly stages: Staged<Task, Answer, Result>,
    private readonly workBudget: number,
    private readonly keyOf: (task: Priced) => string,
  ) {
    this.advance();
  }

  get stage(): Range {
    let from = this.stageStart;
    while (from < this.asked.length && this.isAnswered(from)) from++;
    return { from, to: this.asked.length };
  }

  get progress(): Run["progress"] {
    let done = this.earlierWork;
    for (let at = this.stageStart; at < this.asked.length; at++)
      if (this.isAnswered(at)) done += this.asked[at].task.work;
    return { done: Math.min(this.workBudget, Math.ceil(done)), total: this.workBudget };
  }

  workOf({ from, to }: Range): number {
    return sumOf(this.asked.slice(from, to), ({ task }) => task.work);
  }

  shardEnd(from: number, work: number): number {
    let [to, left] = [from + 1, work - this.asked[from].task.work];
    while (to < this.asked.length && this.asked[to].task.work <= left) left -= this.asked[to++].task.work;
    return to;
  }

  shard({ from, to }: Range): Shard {
    return { from, to, tasks: this.asked.slice(from, to).map(({ task }) => task) };
  }

  add({ answers }: Journal): void {
    Object.assign(this.played.answers, answers);
    this.advance();
  }

  result(): Result | undefined {
    return this.found;
  }

  private isAnswered(at: number): boolean {
    return this.asked[at].key in this.played.answers;
  }

  private advance(): void {
    while (!this.isOver && this.stage.from === this.asked.length) {
      const next = this.stages.next(this.asked.slice(this.stageStart).map(({ key }) => this.played.answers[key]));
      this.earlierWork += this.workOf({ from: this.stageStart, to: this.asked.length });
      this.stageStart = this.asked.length;
      if (next.done) [this.isOver, this.found] = [true, next.value];
      else for (const task of next.value) this.asked.push({ task, key: this.keyOf(task) });
    }
  }
}

export function planSearch<Task extends Priced, Answer, Result>(
  search: Search<Task, Answer, Result>,
): SearchPlan<Task, Answer, Result> {
  const keyOf = (task: Priced): string => digestOf([search.revision, task]);
  let latest: Task | undefined;
  function evaluate(task: Task): Answer {
    latest = task;
    return search.evaluate(task);
  }

  return {
    ...search,
    mayEndEarly: true,
    start: () => new SearchRun(search.stages(), search.workBudget, keyOf),
    perform: ({ tasks = [] }) => ({
      answers: Object.fromEntries(tasks.map((task) => [keyOf(task), evaluate(task as Task)])),
    }),
    circumstances: () => (latest ? search.describe(latest) : ""),
    run() {
      const stages = search.stages();
      let stage = stages.next();
      while (!stage.done) stage = stages.next(stage.value.map(evaluate));
      return stage.value;
    },
  };
}
