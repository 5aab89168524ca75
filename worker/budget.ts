/** Refusals of work that one request cannot do. Each says what would fit. */
import type { BattlePlan } from "../src/domain/battle-plan.ts";
import { refuse } from "../src/domain/core/errors.ts";
import { formatNumber, pluralize } from "../src/domain/core/text.ts";
import { OverrunError, withinBudget } from "../src/domain/core/work.ts";
import type { TournamentPlan } from "../src/domain/tournament-plan.ts";
import { HttpProblem } from "./problem.ts";

/** However small the budget, setting up may take this much, which is enough for any ordinary request. */
const MIN_SET_UP_BUDGET = 1_000_000;

/** A result and its tally take memory in step with the work of building it, and a Worker has room for this much. */
const MAX_RESULT_WORK = 3_800_000;

function overBudget(what: string, work: number, budget: number): string {
  return `${what} is ${formatNumber(Math.ceil(work))} units of work, and one request may do ${formatNumber(budget)}.`;
}

/** Plays for one request, and stops where that costs far more than the budget, whatever the price was. */
export function playedWithin<Result>(budget: number, run: () => Result): Result {
  try {
    return withinBudget(budget, run);
  } catch (error) {
    if (!(error instanceof OverrunError)) throw error;
    return refuse(
      "",
      `${error.message} Ask for fewer rounds or shorter battles, or use the evenmatch command, which has no such limit.`,
    );
  }
}

/** The rounds are held to the budget, and the trials of suspects to a fifth more. */
export function tournamentWithin(budget: number, plan: TournamentPlan): object {
  const allowed = Math.max(budget, plan.setUpWork);
  const run = plan.start();
  // Planning has done about half of the setting up, so that much less is left for an overrun.
  playedWithin(allowed - plan.setUpWork / 4, () => {
    while (!run.isOver) run.add(plan.perform(run.stage));
  });
  return playedWithin(allowed + plan.suspectsWork, () => plan.result(run.played, budget));
}

/** Pricing may compile a game and play its pilot, for each version of it, so planning is held to the budget too. */
export function plannedWithin<Planned>(budget: number, plan: () => Planned): Planned {
  try {
    return withinBudget(Math.max(budget, MIN_SET_UP_BUDGET), plan, 1);
  } catch (error) {
    if (!(error instanceof OverrunError)) throw error;
    return refuseSetUp(`Setting this up takes over the ${formatNumber(budget)} units of work that one request may do.`);
  }
}

function refuseSetUp(cause: string): never {
  return refuse(
    "",
    `${cause} Use fewer swept or tuned values, entrants or items, or shorter formulas. The evenmatch command has no such limit.`,
  );
}

function checkSetUpFits(work: number, budget: number): void {
  if (work > Math.max(budget, MIN_SET_UP_BUDGET)) refuseSetUp(overBudget("Setting this up", work, budget));
}

export function checkBattleFits({ work }: BattlePlan, budget: number): void {
  if (work <= budget) return;
  const advice = "Choose cheaper bots or options, or play it with the evenmatch command.";
  throw new HttpProblem(413, `${overBudget("This battle", work, budget)} ${advice}`, {
    members: { work, workBudget: budget },
  });
}

/** Neither the set-up nor a round can be split, so one that passes the budget is too large for a job's shards too. */
export function checkRoundFits(plan: TournamentPlan, budget: number, resultBudget = Number.POSITIVE_INFINITY): void {
  checkSetUpFits(plan.setUpWork, budget);
  if (plan.resultWork > MAX_RESULT_WORK) {
    const advice = "Use fewer players, opponents or metrics. The evenmatch command has no such limit.";
    refuse("/opponents", `The figures of this many encounters would not fit in the server's memory. ${advice}`);
  }
  if (plan.workPerRound <= budget) return;
  const entrants = plannedWithin(budget, () => plan.entrantsWithin(budget, resultBudget));
  const advice =
    entrants > 0
      ? `The first ${pluralize(entrants, "entrant")} would fit.`
      : "Not even 1 entrant would fit with these bots and options.";
  refuse(
    "/players",
    `${overBudget("One round", plan.workPerRound, budget)} ${advice} The evenmatch command has no such limit.`,
  );
}

export function checkTournamentFits(plan: TournamentPlan, budget: number, hasJobs: boolean): void {
  checkRoundFits(plan, budget, budget);
  const way = hasJobs ? "send the same body to POST /v1/jobs" : 'use "evenmatch tournament"';
  if (plan.resultWork > budget) {
    const cause = overBudget("Building the result for this many entrants", plan.resultWork, budget);
    throw new HttpProblem(413, `${cause} Enter fewer, or ${way}.`, {
      members: {
        work: Math.max(plan.resultWork, Math.ceil(plan.rounds * plan.workPerRound)),
        workBudget: budget,
        roundsThatFit: 0,
      },
    });
  }
  checkSetUpFits(plan.setUpWork + plan.resultWork, budget);
  const roundsThatFit = Math.floor(budget / plan.workPerRound);
  if (plan.rounds <= roundsThatFit) return;
  const work = Math.ceil(plan.rounds * plan.workPerRound);
  const advice = `${pluralize(roundsThatFit, "round")} would fit. To play all ${formatNumber(plan.rounds)}, ${way}.`;
  throw new HttpProblem(413, `${overBudget("This tournament", work, budget)} ${advice}`, {
    members: { work, workBudget: budget, roundsThatFit },
  });
}
