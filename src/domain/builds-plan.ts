import type { Games } from "./core/game.ts";
import { DEFAULT_WORK_BUDGET, VERSION } from "./core/limits.ts";
import type { Sums } from "./lab/arena.ts";
import type { Staged, Task } from "./lab/builds/contest.ts";
import type { PlayedBuilds } from "./lab/builds/result.ts";
import { Study } from "./lab/builds/study.ts";
import { buildFindings } from "./lab/findings/builds.ts";
import { incompleteFindings } from "./lab/incomplete.ts";
import { refuseGuess } from "./lab/preview.ts";
import { designOf } from "./lab/tournament.ts";
import { gameOf } from "./request.ts";
import { checkedBudget, planSearch, type SearchPlan } from "./search-plan.ts";
import { readTournament } from "./tournament-request.ts";

/** The most that a search takes unasked: a minute or two. */
const MAX_DEFAULT_BUDGET = 1e9;

/** With no budget given, a game too costly for the default gets what a good search of it needs. */
export function workBudgetFor({ leastWork, fairWork }: Pick<Study, "leastWork" | "fairWork">, given?: number): number {
  const budget = given ?? Math.max(DEFAULT_WORK_BUDGET, Math.min(fairWork, MAX_DEFAULT_BUDGET));
  const advice = "Use fewer entrants, opponents or budgets, cheaper bots, or a larger work budget.";
  return checkedBudget(budget, leastWork, "Searching these builds", advice);
}

/** `givenBudget` is counted in classic gear battles. Throws `InputError`. */
export function planBuilds(
  games: Games,
  document: unknown,
  givenBudget?: number,
): SearchPlan<Task, Sums, PlayedBuilds> {
  const game = gameOf(games, document);
  const { request, setup, original } = readTournament(game, document);
  refuseGuess(request);
  const study = new Study(game, setup, request);
  const workBudget = workBudgetFor(study, givenBudget);

  function* stages(): Staged<PlayedBuilds> {
    const found = yield* study.run(workBudget);
    const outcome = { version: VERSION, request, ...(original && { patched: designOf(setup) }), ...found } as const;
    return { ...outcome, findings: [...incompleteFindings(request), ...buildFindings(outcome)] };
  }

  return planSearch({
    kind: "builds",
    revision: 1,
    request,
    workBudget,
    setUpWork: study.setUpWork,
    stages,
    evaluate: (task) => study.evaluate(task),
    describe: (task) => study.describe(task),
  });
}
