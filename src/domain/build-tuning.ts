/**
 * A tuning with `bands.buildScore`, by constraint generation. Weakening the best build may only crown the next, so it
 * searches for builds, tunes the game against all that it has found, and searches again until none is beyond the band.
 */

import { workBudgetFor } from "./builds-plan.ts";
import { latestOnly } from "./core/cache.ts";
import type { Game } from "./core/game.ts";
import { isSameJson } from "./core/json.ts";
import { DEFAULT_WORK_BUDGET } from "./core/limits.ts";
import { nounOf } from "./core/lists.ts";
import { formatList } from "./core/text.ts";
import type { Sums } from "./lab/arena.ts";
import type { Task as BuildsTask } from "./lab/builds/contest.ts";
import { type Found, Study } from "./lab/builds/study.ts";
import type { Watched } from "./lab/builds-schema.ts";
import { possessive, withInterval } from "./lab/findings/phrases.ts";
import type { Spending } from "./lab/findings/tuning.ts";
import type { FullTournamentRequest } from "./lab/request.ts";
import type { Priced, Staged } from "./lab/search.ts";
import type { Edit, PlayedTuning, TuningReading } from "./lab/tuning/result.ts";
import { type TaskResult, type Task as TrialTask, trialOf } from "./lab/tuning/tasks.ts";
import { worstVerdict } from "./lab/verdict.ts";
import { BudgetError, type SearchPlan } from "./search-plan.ts";

export interface Attempt {
  readonly outcome: Omit<PlayedTuning, "findings">;
  readonly effort: Spending;
}

/** The parts of a search plan that differ from one tuning to another. */
export interface Tuner<Task extends Priced, Answer>
  extends Pick<SearchPlan<Task, Answer, unknown>, "workBudget" | "setUpWork" | "evaluate" | "describe"> {
  /** It may add sentences to the findings. */
  attempt(): Staged<Task, Answer, Attempt & { readonly remarks?: readonly string[] }>;
}

type PlainTuner = Tuner<TrialTask, TaskResult>;

interface SearchTask {
  readonly search: BuildsTask;
  readonly edits: readonly Edit[];
  readonly work: number;
}

type Task = SearchTask | (TrialTask & { readonly watched: readonly Watched[] });

const MAX_PASSES = 3;
/** Of the budget, for each search and for each tuning. */
const SEARCH_SHARE = 0.1;
const TUNING_SHARE = (1 - (MAX_PASSES + 1) * SEARCH_SHARE) / MAX_PASSES;
/** With no budget given, it takes this many times what one search for builds does. */
const DEFAULT_SEARCHES = 4;
/** How many of an entrant's best builds each search adds. */
const WATCHED = 2;

/** Hands on a search's tasks with more in them. */
function* wrapped<Inner extends Priced, Answer, Result>(
  search: Staged<Inner, Answer, Result>,
  wrap: (task: Inner) => Task,
): Staged<Task, unknown, Result> {
  let step = search.next();
  while (!step.done) step = search.next((yield step.value.map(wrap)) as Answer[]);
  return step.value;
}

function watchedIn({ players }: FullTournamentRequest, { best, choices }: Found): Watched[] {
  return players.flatMap((given, entrant) => {
    const own = best.filter((build) => build.entrant === entrant);
    const top = own.filter(({ budget }) => budget === own.at(-1)?.budget).slice(0, WATCHED);
    const parts = choices.filter((choice) => choice.entrant === entrant && top[0].names.includes(choice.name));
    const needed = parts.some(({ flag }) => flag === "must-have")
      ? parts.filter(({ flag }) => flag === "must-have")
      : parts;
    const owners = needed.map(({ list, index }) => `${nounOf(list)} ${index}`);
    return top.map(({ player: { name: _, ...player } }) => {
      const changed = Object.entries(player).filter(([field, value]) => !isSameJson(value, Object(given)[field]));
      return { entrant, fields: Object.fromEntries(changed), owners };
    });
  });
}

/** A reading whose best builds are the better of those that it watched and those that a search found. */
function withFound(reading: TuningReading, { bands }: Found): TuningReading {
  const checks = reading.bands.checks.map((check) => {
    const found = check.band === "buildScore" && bands?.checks[Number(check.index)];
    return found && found.value.estimate > check.value.high ? found : check;
  });
  return { ...reading, bands: { verdict: worstVerdict(checks), checks } };
}

function remarksOn({ players }: FullTournamentRequest, before: Found, after: Found): string[] {
  const topOf = ({ best, searches }: Found) =>
    best
      .filter(({ budget }) => budget === searches.at(-1)?.budget)
      .reduce((top, build) => (build.score.estimate > top.score.estimate ? build : top));
  const [was, now] = [topOf(before), topOf(after)];
  const pair = before.pairs.find(({ entrant }) => entrant === was.entrant);
  const cause = pair ? `, in which ${formatList(pair.names)} are worth more together than apart` : "";
  const first = `${possessive(players[was.entrant].name)} best build was ${was.about}${cause}.`;
  if (after === before) return [first];
  return [
    `${first} Searched again after the edits, the best is ${now.about}, which scores ${withInterval(now.score)}.`,
  ];
}

/** `tunerOf` makes a tuning that holds a request's `watched` builds to the band. Throws `InputError`. */
export function buildTuner(
  game: Game,
  request: FullTournamentRequest,
  givenBudget: number | undefined,
  tunerOf: (request: FullTournamentRequest, budget: number) => PlainTuner,
): Tuner<Task, unknown> {
  const studyOf = (edits: readonly Edit[]): Study =>
    new Study(game, trialOf(game, request, { purpose: "search", edits }).setup, request);
  const unedited = studyOf([]);
  const leastWork = Math.ceil(unedited.leastWork / SEARCH_SHARE);
  const usual = Math.max(leastWork, DEFAULT_SEARCHES * Math.max(DEFAULT_WORK_BUDGET, workBudgetFor(unedited)));
  const workBudget = workBudgetFor({ leastWork, fairWork: usual }, givenBudget);

  function tunerFor(watched: readonly Watched[]): PlainTuner {
    return tunerOf({ ...request, watched }, Math.floor(TUNING_SHARE * workBudget));
  }
  // The most that it could come to watch is priced now, so that no later pass is refused.
  const most = request.players.flatMap((_, entrant) =>
    Array<Watched>(MAX_PASSES * WATCHED).fill({ entrant, fields: {}, owners: [] }),
  );
  let setUpWork = unedited.setUpWork;
  try {
    setUpWork += tunerFor(most).setUpWork;
  } catch (error) {
    if (!(error instanceof BudgetError)) throw error;
    workBudgetFor({ leastWork: Math.ceil(error.work / TUNING_SHARE) + 1, fairWork: 0 }, workBudget);
  }

  const search = (edits: readonly Edit[]): Staged<Task, unknown, Found> =>
    wrapped<BuildsTask, Sums, Found>(
      (edits.length > 0 ? studyOf(edits) : unedited).run(SEARCH_SHARE * workBudget, { withCounters: false }),
      (task) => ({ search: task, edits, work: task.work }),
    );

  function* attempt(): ReturnType<Tuner<Task, unknown>["attempt"]> {
    const first = yield* search([]);
    let watched = watchedIn(request, first);
    for (let pass = 1; ; pass++) {
      const known = watched;
      const { outcome, effort } = yield* wrapped(tunerFor(known).attempt(), (task) => ({ ...task, watched: known }));
      const found = outcome.edits.length > 0 ? yield* search(outcome.edits) : first;
      const after = withFound(outcome.after, found);
      const isNew = (build: Watched): boolean =>
        !known.some((other) => isSameJson({ ...other, owners: build.owners }, build));
      const added = watchedIn(request, found).filter(isNew);
      if (pass < MAX_PASSES && outcome.found && after.bands.verdict !== "inside" && added.length > 0) {
        watched = [...known, ...added];
        continue;
      }
      const { watched: _, ...tuned } = outcome.tuned;
      return {
        outcome: { ...outcome, request, after, tuned, found: outcome.found && after.bands.verdict === "inside" },
        effort: { ...effort, workBudget },
        remarks: remarksOn(request, first, found),
      };
    }
  }

  // A stage's tasks come in a row, and share what was set up for them.
  const prepared = latestOnly();
  const handled =
    <Method extends "evaluate" | "describe">(method: Method) =>
    (task: Task) =>
      "search" in task
        ? prepared({ edits: task.edits }, () => studyOf(task.edits))[method](task.search)
        : prepared(task.watched, () => tunerFor(task.watched))[method](task);

  return {
    workBudget,
    setUpWork,
    attempt,
    evaluate: handled("evaluate"),
    describe: (task) => String(handled("describe")(task)),
  };
}
