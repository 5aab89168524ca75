/** The pieces of a tuning's work. Each depends on the request and on itself alone, so any thread can do it. */
import { latestOnly } from "../../core/cache.ts";
import { withEdits } from "../../core/cells.ts";
import { InputError } from "../../core/errors.ts";
import type { Game, ItemEdit } from "../../core/game.ts";
import { LIMITS } from "../../core/limits.ts";
import { SampleEstimator } from "../../core/statistics/estimator.ts";
import { correctedQuantile, scoreInterval } from "../../core/statistics/intervals.ts";
import { scoringOf, type Tally, TIMED_OUT } from "../../core/tally.ts";
import { formatList, printable, quoted } from "../../core/text.ts";
import { drawSample, seatCounts } from "../../engine/score-samples.ts";
import { checkBands, timeoutOverruns } from "../bands.ts";
import { resolvedConfig } from "../patch.ts";
import type { Bands, FullTournamentRequest } from "../request.ts";
import { createRoundRunner } from "../round-runner.ts";
import { MAX_TASK_WORK, type Priced, type Staged as StagedSearch } from "../search.ts";
import { type ResolvedTournament, resolveTournament, workPerRound } from "../tournament.ts";
import { type Inquest, inquestOf } from "./repairs.ts";
import type { Edit } from "./result.ts";

/** Some rounds of the game with some edits made. */
export interface Task extends Priced {
  /** A search compares its candidates on one seed. The result is confirmed on another, or by solving the game. An inquest looks for slips, within its `work`. */
  readonly purpose: "search" | "fresh" | "exact" | "inquest";
  readonly edits: readonly Edit[];
  readonly from: number;
  readonly to: number;
  /** A candidate that costs more than this for each round is given up. */
  readonly maxWorkPerRound: number;
  /** Asks instead for the game's forecast of these further edits, each on `to - from` deals that have its item. */
  readonly forecast?: readonly ItemEdit[];
}

/** The figures that a search steers by: each check of the request's bands, those of the game's default, and then two guards. */
export interface TrialFigures {
  readonly values: readonly number[];
  /** Standard errors. */
  readonly errors: readonly number[];
}

/** With nothing but `work`, the edits broke a rule or cost too much. */
export interface TaskResult {
  readonly work: number;
  readonly figures?: TrialFigures;
  readonly tally?: Tally;
  readonly forecast?: readonly number[];
  readonly inquest?: Inquest;
}

export type Staged<Result> = StagedSearch<Task, TaskResult, Result>;

/** The request on a seed of its own, with nothing in it that the bands do not need. */
export function trialRequest(request: FullTournamentRequest, purpose: Task["purpose"]): FullTournamentRequest {
  const { version, game, seats, schedule, players, opponents, config, bands, measure, watched } = request;
  const seed = `${request.seed}/${purpose === "search" ? "search" : "fresh"}`.slice(-LIMITS.seedLength);
  const rounds = purpose === "exact" ? "exact" : 1;
  const effects = bands?.itemEffect !== undefined;
  return { version, game, seed, rounds, seats, schedule, effects, players, opponents, config, bands, measure, watched };
}

/** Throws `InputError` where the edits break a rule. */
export function trialOf(
  game: Game,
  request: FullTournamentRequest,
  { purpose, edits }: Pick<Task, "purpose" | "edits">,
): ResolvedTournament {
  const edited = withEdits(game.fields, trialRequest(request, purpose), edits);
  return resolveTournament(game, { ...edited, config: resolvedConfig(game, edited, edited.seats) });
}

/** Equal players with equal items may well tie this often, however seldom they did while one of them was broken. */
const NATURAL_DRAWS = 1 / 3;

/** The share of battles that time out or are drawn, less those that a band watches and the draws that balance explains. */
export function undecidedShare(draws: number, timeouts: number, battles: number, bands: Bands): number {
  const excused = bands.drawRate ? 1 : bands.seatScore ? 0 : NATURAL_DRAWS;
  return Math.max(0, draws / battles - excused) + (bands.timeoutRate ? 0 : timeouts / battles);
}

function figuresIn(trial: ResolvedTournament, tally: Tally): TrialFigures {
  const { bands = {} } = trial.request;
  const scoring = scoringOf(trial.game);
  const estimator = new SampleEstimator();
  const checks = checkBands(trial, tally, bands, estimator).checks.filter(({ defaultBand }) => !defaultBand);
  const z = correctedQuantile(checks.length);
  const overruns = timeoutOverruns(trial, tally, estimator.corrected(checks.length));
  const intervals = [...checks.map(({ value }) => value), ...overruns];
  const { won: draws, offered: battles } = drawSample(tally, scoring);
  const { results, sample } = seatCounts(tally, scoring, 0);
  const undecided = undecidedShare(Number(draws), Number(results[TIMED_OUT]), Number(battles), bands);
  const guards = [undecided, scoreInterval(sample).estimate];
  return {
    values: [...intervals.map(({ estimate }) => estimate), ...guards],
    errors: [
      ...intervals.map(({ low, high }) => (high - low) / 2 / z),
      ...guards.map((share) => Math.sqrt((share * (1 - share)) / tally.rounds)),
    ],
  };
}

/** `setUp` is what each task is charged before its first round. */
export function evaluatorOf(game: Game, request: FullTournamentRequest, setUp: number): (task: Task) => TaskResult {
  // The parts of a long trial come in a row, and share its kernel.
  const prepared = latestOnly();

  return (task) => {
    const { purpose, edits, from, to, maxWorkPerRound } = task;
    if (purpose === "inquest") return inquestOf(game, request, task.work);
    let work = setUp;
    try {
      const { trial, play } = prepared([purpose, edits], () => {
        const trial = trialOf(game, request, task);
        return { trial, play: createRoundRunner(trial) };
      });
      const forecasts = game.items?.forecasts;
      if (forecasts && task.forecast) {
        work += forecasts.work(trial.setup, task.forecast, to - from);
        return { work, forecast: forecasts.of(trial.setup, task.forecast, from, to - from) };
      }
      const price = workPerRound(trial);
      if (price > maxWorkPerRound) return { work };
      work += (to - from) * price;
      const tally = play(from, to);
      return purpose === "search" ? { work, figures: figuresIn(trial, tally) } : { work, tally };
    } catch (error) {
      if (error instanceof InputError && edits.length > 0) return { work };
      throw error;
    }
  };
}

/** A mistake may show only under a candidate's edits, so a replay needs them. */
export function describeTask(request: FullTournamentRequest, { purpose, edits }: Task): string {
  if (purpose === "inquest") return `The seed was ${quoted(request.seed)}. The tuner was looking for slips.`;
  const told = edits.map(
    ({ name, field, to }) => `${quoted(field)} of ${quoted(name)} at ${printable(JSON.stringify(to))}`,
  );
  const trying = edits.length > 0 ? ` The tuner was trying ${formatList(told)}.` : "";
  return `The seed was ${quoted(trialRequest(request, purpose).seed)}.${trying}`;
}

/** A batch is cut into about this many tasks, however many threads there are, so that they finish close together. */
export const BATCH_TASKS = 32;
/** A trial is not cut into tasks whose rounds cost less than this many times their set-up. */
const PLAY_TO_SET_UP = 16;
/** However much they cost, fewer rounds than this give no standard error worth the name. */
const MIN_TASK_ROUNDS = 10;

export interface Prices {
  readonly workPerRound: number;
  readonly setUpWork: number;
}

/** Cuts a trial into equal tasks of about `rounds`, so that several threads can share it. */
export function split(trial: Omit<Task, "work">, rounds: number, { workPerRound, setUpWork }: Prices): Task[] {
  const worthwhile = Math.max(1, rounds, (PLAY_TO_SET_UP * setUpWork) / workPerRound);
  const most = Math.max(MIN_TASK_ROUNDS, MAX_TASK_WORK / workPerRound);
  const parts = Math.ceil((trial.to - trial.from) / Math.min(worthwhile, most));
  const edge = (part: number): number => trial.from + Math.floor(((trial.to - trial.from) * part) / parts);
  return Array.from({ length: parts }, (_, part) => {
    const [from, to] = [edge(part), edge(part + 1)];
    return { ...trial, from, to, work: setUpWork + (to - from) * workPerRound };
  });
}
