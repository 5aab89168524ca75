/** Measures candidates within a budget. All play the same rounds (common random numbers), and none twice. */

import { remembered } from "../../core/cache.ts";
import type { ItemEdit } from "../../core/game.ts";
import { sumOf } from "../../core/work.ts";
import { editsOf, type Parameter, type Settings } from "./parameters.ts";
import type { Edit } from "./result.ts";
import { BATCH_TASKS, type Prices, type Staged, split, type TrialFigures } from "./tasks.ts";

/** Fewer rounds than this tell nothing. */
export const MIN_ROUNDS = 100;
/** A forecast is cut into this many tasks, and gives each edit this many deals at least. */
const FORECAST_TASKS = 4;
const MIN_DEALS = 16;
/** How many times the usual price a candidate may cost. */
const MAX_PRICE_RISE = 4;

export interface Budget extends Prices {
  /** The work that all trials together may do. */
  readonly work: number;
  /** The rounds of the run that will confirm the result. */
  readonly confirmingRounds: number;
  /** What a forecast of these edits costs, where the game has forecasts. */
  forecastWork?(edits: readonly ItemEdit[], deals: number): number;
}

/** The figures of some rounds, from those of their parts. */
function pooled(parts: readonly { figures: TrialFigures; rounds: number }[]): TrialFigures {
  if (parts.length === 1) return parts[0].figures;
  const all = sumOf(parts, ({ rounds }) => rounds);
  const mean = (key: keyof TrialFigures, term = (part: number): number => part): number[] =>
    parts[0].figures[key].map((_, at) =>
      sumOf(parts, ({ figures, rounds }) => term((figures[key][at] * rounds) / all)),
    );
  return {
    values: mean("values"),
    errors: mean("errors", (error) => error * error).map(Math.sqrt),
  };
}

export class Trials {
  /** By level: a trial's rounds. Each level doubles them, and adds its rounds to those already played. */
  readonly rounds: readonly number[];
  spent = 0;
  /** By candidate, then by level. `null` for a candidate that cannot be played. */
  private readonly known = new Map<string, (TrialFigures | null)[]>();

  constructor(
    private readonly parameters: readonly Parameter[],
    readonly budget: Budget,
    /** The edits that every candidate starts from. */
    private readonly repairs: readonly Edit[] = [],
  ) {
    const fewest = Math.max(MIN_ROUNDS / 2, budget.setUpWork / budget.workPerRound / 2);
    const rounds = [Math.ceil(budget.confirmingRounds / 2)];
    while (rounds[0] >= 2 * fewest) rounds.unshift(Math.ceil(rounds[0] / 2));
    this.rounds = rounds;
  }

  get topLevel(): number {
    return this.rounds.length - 1;
  }

  get left(): number {
    return this.budget.work - this.spent;
  }

  /** What a new candidate costs, played up to this level. */
  costOf(level: number): number {
    return this.rounds[level] * this.budget.workPerRound + this.budget.setUpWork;
  }

  /** The highest level at which `count` candidates fit within `work`, or else the lowest. */
  levelWithin(work: number, count: number): number {
    return Math.max(
      0,
      this.rounds.findLastIndex((_, level) => count * this.costOf(level) <= work),
    );
  }

  private levelsOf(settings: Settings): (TrialFigures | null)[] {
    let key = "";
    for (let at = 0; at < settings.length; at++) if (settings[at] !== 0) key += `${at}=${settings[at]} `;
    return remembered(this.known, key, () => []);
  }

  /** Each candidate's figures at a level. `null` for all of them if the work would pass the budget. */
  *measure(candidates: readonly Settings[], level: number): Staged<(TrialFigures | null)[] | null> {
    const { budget } = this;
    const known = candidates.map((settings) => this.levelsOf(settings));
    const trials = [...new Map(known.map((levels, at) => [levels, candidates[at]]))].flatMap(([levels, settings]) => {
      if (levels[level] !== undefined) return [];
      const reached = levels.findLastIndex((figures, lower) => lower < level && figures !== undefined);
      const edits = [...this.repairs, ...editsOf(this.parameters, settings)];
      const [from, to] = [this.rounds[reached] ?? 0, this.rounds[level]];
      const maxWorkPerRound = MAX_PRICE_RISE * budget.workPerRound;
      const task = { purpose: "search", edits, from, to, maxWorkPerRound } as const;
      return { levels, before: levels[reached], task };
    });
    const rounds = sumOf(trials, ({ task }) => task.to - task.from);
    const taskRounds = Math.max(rounds / BATCH_TASKS, MIN_ROUNDS);
    const needed = trials.map(({ task, ...trial }) => ({
      ...trial,
      from: task.from,
      tasks: split(task, taskRounds, budget),
    }));
    const tasks = needed.flatMap((each) => each.tasks);
    if (sumOf(tasks, ({ work }) => work) > this.left) return null;

    const results = tasks.length > 0 ? [...(yield tasks)] : [];
    this.spent += sumOf(results, ({ work }) => work);
    for (const { levels, from, before, tasks: own } of needed) {
      const parts = results
        .splice(0, own.length)
        .map(({ figures }, at) => ({ figures, rounds: own[at].to - own[at].from }));
      if (from > 0) parts.push({ figures: before ?? undefined, rounds: from });
      const isWhole = parts.every(
        ({ figures }) => figures && figures.values.length === parts[0].figures?.values.length,
      );
      levels[level] = isWhole ? pooled(parts as { figures: TrialFigures; rounds: number }[]) : null;
    }
    return known.map((levels) => levels[level]);
  }

  /** By edit: about what it adds to seat 0's score, for about this much work in all. Empty if that is too little. */
  *forecast(settings: Settings, edits: readonly ItemEdit[], work: number): Staged<readonly number[]> {
    const { forecastWork, setUpWork } = this.budget;
    const size = Math.ceil(edits.length / FORECAST_TASKS);
    const parts = Array.from({ length: Math.ceil(edits.length / size) }, (_, part) =>
      edits.slice(part * size, (part + 1) * size),
    );
    const workOf = (part: readonly ItemEdit[], deals: number): number =>
      setUpWork + Number(forecastWork?.(part, deals));
    const costOf = (deals: number): number => sumOf(parts, (part) => workOf(part, deals));
    const deals = Math.max(MIN_DEALS, Math.floor((work * MIN_DEALS) / (costOf(MIN_DEALS) - costOf(0))));
    if (!(costOf(deals) <= this.left / 2)) return [];
    // Each forecast has rounds of its own, so that the luck of one is not chosen again by the next.
    const from = Math.floor(this.spent);
    const task = {
      purpose: "search",
      edits: [...this.repairs, ...editsOf(this.parameters, settings)],
      from,
      to: from + deals,
      maxWorkPerRound: 0,
    } as const;
    const results = yield parts.map((forecast) => ({ ...task, forecast, work: workOf(forecast, deals) }));
    this.spent += sumOf(results, (result) => result.work);
    return results.flatMap(({ forecast = [] }) => forecast);
  }
}
