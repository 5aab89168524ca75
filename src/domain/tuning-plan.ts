/** A tuning from end to end: its budget, the runs before and after, and the search between them. */
import { type Attempt, buildTuner, type Tuner } from "./build-tuning.ts";
import { withEdits } from "./core/cells.ts";
import { InputError, refuse } from "./core/errors.ts";
import type { Game, Games } from "./core/game.ts";
import { DEFAULT_WORK_BUDGET, VERSION } from "./core/limits.ts";
import { openStream, Purpose } from "./core/random.ts";
import { EMPTY_TALLY, mergeTallies, type Tally } from "./core/tally.ts";
import { figuresOf } from "./engine/figures.ts";
import { bandsIn, checkBands } from "./lab/bands.ts";
import { likeliestFirst, suspectsOf } from "./lab/findings/suspects.ts";
import { type Spending, tuningFindings } from "./lab/findings/tuning.ts";
import type { Bands, FullTournamentRequest } from "./lab/request.ts";
import type { BandCheck } from "./lab/result.ts";
import type { Priced } from "./lab/search.ts";
import type { Slip } from "./lab/suspects/index.ts";
import { type ResolvedTournament, resolveTournament, roundsOf, setUpWorkOf, workPerRound } from "./lab/tournament.ts";
import { type Goal, goalsOf, MORE_UNDECIDED } from "./lab/tuning/loss.ts";
import { limitsOf } from "./lab/tuning/order.ts";
import { clamped, editsOf, PARAMETER_WORK, parametersOf } from "./lab/tuning/parameters.ts";
import { furtherParameters, joined, type Mending, mendingsOf } from "./lab/tuning/repairs.ts";
import { type Edit, type PlayedTuning, READ, type TuningReading } from "./lab/tuning/result.ts";
import { Search } from "./lab/tuning/search.ts";
import {
  BATCH_TASKS,
  describeTask,
  evaluatorOf,
  type Staged,
  split,
  type Task,
  type TaskResult,
  type TrialFigures,
  trialOf,
  trialRequest,
  undecidedShare,
} from "./lab/tuning/tasks.ts";
import { type Budget, MIN_ROUNDS, Trials } from "./lab/tuning/trials.ts";
import { distanceFrom, rangeOf, WORST_FIRST } from "./lab/verdict.ts";
import { gameOf } from "./request.ts";
import { checkedBudget, planSearch, type SearchPlan } from "./search-plan.ts";
import { readTournament } from "./tournament-request.ts";
import { estimatorOf, withRecords } from "./tournament-result.ts";

/** A checked request to tune. The same request and budget give the same result everywhere. */
type TuningPlan = SearchPlan<Priced, unknown, PlayedTuning>;

/** The share of the budget for each of the runs before and after. */
const CONFIRMING_SHARE = 0.125;
/** The share for looking for slips, which is one task and so has a limit. */
const INQUEST_SHARE = 0.12;
const MAX_INQUEST_WORK = 10_000_000;
/** Rounds, times a score band's width squared: enough to fit an interval well inside the band, and more than enough. */
const FAIR_ROUNDS = 25;
const AMPLE_ROUNDS = 1000;
/** However wide the bands, a search of many edits on fewer rounds than half of these would fit their luck. */
const MIN_AMPLE_ROUNDS = 100_000;
/** The most that a tuning takes unasked: a minute or two. */
const MAX_DEFAULT_BUDGET = 2e9;

/** Where a tuning stands after its first stage. */
interface Repaired {
  readonly slips: readonly Slip[];
  readonly mendings: readonly Mending[];
  /** The game with those edits, on the fresh seed. */
  readonly reading: TuningReading;
  readonly spent: number;
}

interface Adjusted extends Omit<Spending, "workBudget" | "slips"> {
  readonly edits: Edit[];
  readonly after: TuningReading;
}

/** The width of the narrowest band. A mean's counts in proportion to its size, and an item is in only some rounds. */
function narrowestOf(bands: Bands): number {
  const widths = bandsIn(bands).map(({ band, range: [least, most] }) => {
    const width = (most - least) / Math.max(1, Math.abs(least), Math.abs(most));
    return band === "itemEffect" ? width / 10 : width;
  });
  return Math.min(...widths);
}

/** With no budget given, a game too costly for the default gets what its bands need. */
function workBudgetFor(trial: ResolvedTournament, narrowest: number, given: number | undefined): number {
  const budgetOf = (rounds: number): number =>
    Math.ceil((rounds * workPerRound(trial) + setUpWorkOf(trial)) / CONFIRMING_SHARE);
  const least = budgetOf(MIN_ROUNDS);
  const fair = Math.max(least, budgetOf(FAIR_ROUNDS / (narrowest * narrowest)));
  const budget = given ?? (least <= DEFAULT_WORK_BUDGET ? DEFAULT_WORK_BUDGET : Math.min(fair, MAX_DEFAULT_BUDGET));
  return checkedBudget(budget, least, "Tuning this", "Use fewer entrants or cheaper bots, or a larger budget.");
}

/** `null` where the edits break a rule. */
function priceOf(game: Game, request: FullTournamentRequest, edits: readonly Edit[]): number | null {
  try {
    return workPerRound(trialOf(game, request, { purpose: "fresh", edits }));
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

function readingOf(trial: ResolvedTournament, tally: Tally): TuningReading {
  const { game, request, setup } = trial;
  const estimator = estimatorOf(trial, tally);
  const figures = Object.entries(figuresOf(withRecords(trial, tally), game, setup, estimator));
  const kept = Object.fromEntries(figures.filter(([name]) => name in READ.entries));
  return { ...kept, bands: checkBands(trial, tally, request.bands ?? {}, estimator) } as TuningReading;
}

/**
 * Solves the edited game where the request asks for that and `work` allows, and otherwise plays up to `most` rounds.
 * A verdict that is still undecided then gets the `spare` work too.
 */
function* confirm(
  game: Game,
  request: FullTournamentRequest,
  edits: readonly Edit[],
  { most, work, spare = 0 }: { most: number; work: number; spare?: number },
): Staged<TuningReading | null> {
  const price = priceOf(game, request, edits);
  if (price === null || price > work) return null;
  const solved = request.rounds === "exact" ? trialOf(game, request, { purpose: "exact", edits }) : null;
  const exact = solved && roundsOf(solved) * workPerRound(solved) <= work ? solved : null;
  const purpose = exact ? "exact" : "fresh";
  const trial = exact ?? trialOf(game, request, { purpose, edits });
  const prices = { workPerRound: workPerRound(trial), setUpWork: setUpWorkOf(trial) };
  const usual = Math.min(most, Math.floor(work / price));
  let tally = EMPTY_TALLY;
  let reading: TuningReading | null = null;
  for (const to of exact ? [roundsOf(exact)] : [usual, usual + Math.floor(spare / price)]) {
    if (to <= tally.rounds || (reading && reading.bands.verdict !== "undecided")) break;
    const task = { purpose, edits, from: tally.rounds, to, maxWorkPerRound: work } as const;
    const tallies = (yield split(task, (to - task.from) / BATCH_TASKS, prices)).map((result) => result.tally);
    if (!tallies.every((part) => part !== undefined)) return null;
    tally = tallies.reduce(mergeTallies, tally);
    reading = readingOf(trial, tally);
  }
  return reading;
}

function undecidedIn({ drawRate, seats, battles }: TuningReading, bands: Bands): number {
  return undecidedShare(drawRate.estimate * battles, seats[0].timeouts, battles, bands);
}

function isBought(after: TuningReading, before: TuningReading, bands: Bands): boolean {
  return undecidedIn(after, bands) > undecidedIn(before, bands) + MORE_UNDECIDED;
}

/** Where no edit helps, a search still finds some that its own deals happen to like. A fresh seed tells them apart. */
function isCloser(after: TuningReading, before: TuningReading, bands: Bands): boolean {
  if (after.bands.verdict !== "outside" && after.bands.verdict !== before.bands.verdict) return true;
  const distanceOf = (check: BandCheck): number => distanceFrom(check.value.estimate, rangeOf(bands, check));
  const [now, then] = [after, before].map(({ bands: { checks } }) => checks.map(distanceOf));
  const [sum, max] = [(a: number, b: number): number => a + b, (a: number, b: number): number => Math.max(a, b)];
  const error = before.bands.checks
    .map(({ value }, at) => (then[at] > 0 ? (value.high - value.low) / 2 : 0))
    .reduce(max);
  // Mending the worst item can unmask several lesser ones, so either measure will do.
  return [sum, max].some((measure) => now.reduce(measure) < then.reduce(measure) - error);
}

/** Long enough to give the verdict that the tuning did, where one request's work allows. */
function readyToRun(game: Game, edited: FullTournamentRequest, confirmed: number): FullTournamentRequest {
  const { tuning: _tuning, ...request } = { ...edited, seed: trialRequest(edited, "fresh").seed };
  if (request.rounds === "exact") return request;
  const affordable = Math.floor(DEFAULT_WORK_BUDGET / workPerRound(resolveTournament(game, request)));
  return { ...request, rounds: Math.max(request.rounds, Math.min(confirmed, affordable)) };
}

function tunerOf(game: Game, request: FullTournamentRequest, givenBudget?: number): Tuner<Task, TaskResult> {
  const bands = request.bands ?? refuse("/bands", 'A tuning needs bands to meet, such as {"seatScore": [0.48, 0.52]}.');
  if (request.patch)
    refuse("/patch", "A tuning starts from one version. Make the patch's changes in the request itself.");
  const parameters = parametersOf(game, request);
  // This refuses an order that names no column.
  limitsOf(game.fields, request, parameters);
  const { maxEdits = Number.POSITIVE_INFINITY } = request.tuning ?? {};
  /** A value outside its range starts at the nearer end. */
  const start = parameters.map((parameter) => clamped(parameter, 0));
  const forced = editsOf(parameters, start);
  if (forced.length > maxEdits) {
    refuse(
      "/tuning/maxEdits",
      `Expected at least ${forced.length}, the number of values that lie outside their ranges.`,
    );
  }

  const unedited = trialOf(game, request, { purpose: "search", edits: [] });
  const narrowest = narrowestOf(bands);
  const workBudget = workBudgetFor(unedited, narrowest, givenBudget);
  const share = workBudget * CONFIRMING_SHARE;
  const setUpWork = setUpWorkOf(unedited);
  const ample = Math.max(MIN_AMPLE_ROUNDS, Math.floor(AMPLE_ROUNDS / (narrowest * narrowest)));

  /** Puts right the slips that it may, unless that takes the game out of its bands. */
  function* repair(before: TuningReading): Staged<Repaired> {
    const most = Math.min(MAX_INQUEST_WORK, INQUEST_SHARE * workBudget);
    const [{ work, inquest = { slips: [] } }] = yield [
      { purpose: "inquest", edits: [], from: 0, to: 0, maxWorkPerRound: 0, work: most },
    ];
    // A remedy is only for the bands' sake.
    const wanted = before.bands.verdict === "inside" ? { slips: inquest.slips } : inquest;
    const mendings = mendingsOf(game, request, wanted, maxEdits - forced.length);
    const untouched = { slips: inquest.slips, mendings: [], reading: before, spent: work };
    if (mendings.length === 0) return untouched;
    const edits = mendings.flatMap((mending) => mending.edits);
    const reading = yield* confirm(game, request, edits, { most: ample, work: share, spare: share });
    const spent = work + (reading && reading.rounds > before.rounds ? 2 : 1) * share;
    const isWorse = !reading || WORST_FIRST.indexOf(reading.bands.verdict) < WORST_FIRST.indexOf(before.bands.verdict);
    // A slip's repair may bring back the draws of an even game. A remedy has no such excuse.
    const isRemedy = mendings.some(({ slip }) => slip === inquest.remedy);
    return isWorse || (isRemedy && isBought(reading, before, bands))
      ? { ...untouched, spent }
      : { slips: inquest.slips, mendings, reading, spent };
  }

  /** Searches for what the bands still need. With nothing better, it gives the repairs alone. */
  function* adjust({ mendings, reading, spent }: Repaired): Staged<Adjusted> {
    const repairs = mendings.flatMap(({ edits }) => edits);
    const mended = withEdits(game.fields, request, repairs);
    const open = furtherParameters(game, mended, mendings, reading) ?? parameters;
    const first = open.map((parameter) => clamped(parameter, 0));
    const moves = editsOf(open, first);
    const price = priceOf(game, request, [...repairs, ...moves]) ?? Number.POSITIVE_INFINITY;
    const budget: Budget = {
      work: workBudget - 2 * share,
      workPerRound: price,
      setUpWork,
      confirmingRounds: Math.floor(Math.min(ample, share / price)),
      forecastWork: game.items?.forecasts?.work.bind(null, unedited.setup),
    };
    const trials = new Trials(open, budget, repairs);
    trials.spent = spent;
    const lots = openStream({ key: unedited.setup.key, round: 0 }, Purpose.tuning);
    const goalsFor = (figures: TrialFigures): Goal[] => goalsOf(request, unedited.setup, reading, figures);
    const space = {
      parameters: open,
      limits: limitsOf(game.fields, mended, open),
      maxEdits: maxEdits - repairs.length,
    };
    const isSettled = (moves.length === 0 && reading.bands.verdict === "inside") || budget.confirmingRounds < 2;
    const search = new Search(space, trials, lots, goalsFor);
    const further = editsOf(open, isSettled || open.length === 0 ? first : yield* search.run(first));
    const effort = { ranOut: trials.left < budget.work / 4, wasGuarded: search.wasGuarded };

    const edits = joined(repairs, further);
    const after =
      further.length > 0 && (yield* confirm(game, request, edits, { most: ample, work: share, spare: trials.left }));
    if (after && (moves.length > 0 || isCloser(after, reading, bands))) return { ...effort, edits, after, unmoved: [] };
    return { ...effort, edits: repairs, after: reading, unmoved: moves };
  }

  function* attempt(): Staged<Attempt> {
    const before = yield* confirm(game, request, [], { most: ample, work: share });
    if (!before) throw new Error("The unedited game could not be played.");
    const repaired = yield* repair(before);
    const { edits, after, ...effort } = yield* adjust(repaired);
    const slips = likeliestFirst(repaired.slips);
    const outcome = {
      version: VERSION,
      request,
      found:
        after.bands.verdict === "inside" && !isBought(after, repaired.reading, bands) && effort.unmoved.length === 0,
      edits,
      suspects: slips.flatMap(suspectsOf),
      steps: edits.reduce((steps, edit) => steps + edit.steps, 0),
      before,
      after,
      tuned: readyToRun(game, withEdits(game.fields, request, edits), after.rounds),
    } as const;
    return { outcome, effort: { ...effort, workBudget, slips } };
  }

  return {
    workBudget,
    setUpWork: setUpWork + PARAMETER_WORK * parameters.length,
    attempt,
    evaluate: evaluatorOf(game, request, setUpWork),
    describe: (task) => describeTask(request, task),
  };
}

/** `givenBudget` is counted in classic gear battles. Throws `InputError`. */
export function planTuning(games: Games, document: unknown, givenBudget?: number): TuningPlan {
  const game = gameOf(games, document);
  const { request } = readTournament(game, document);
  const { attempt, ...tuner }: Tuner<Priced, unknown> = request.bands?.buildScore
    ? buildTuner(game, request, givenBudget, (watching, budget) => tunerOf(game, watching, budget))
    : tunerOf(game, request, givenBudget);

  function* stages(): ReturnType<TuningPlan["stages"]> {
    const { outcome, effort, remarks = [] } = yield* attempt();
    return { ...outcome, findings: [...tuningFindings(game, outcome, request.bands ?? {}, effort), ...remarks] };
  }
  return planSearch({ kind: "tune", revision: 2, request, stages, ...tuner });
}
