import { refuse } from "./core/errors.ts";
import type { Game, Games } from "./core/game.ts";
import { DEFAULT_WORK_BUDGET, LIMITS, VERSION } from "./core/limits.ts";
import { openStream, Purpose } from "./core/random.ts";
import { figuresOf } from "./engine/figures.ts";
import { checkBands } from "./lab/bands.ts";
import { tuningFindings } from "./lab/findings/tuning.ts";
import type { Bands, FullTournamentRequest } from "./lab/request.ts";
import { createRoundRunner } from "./lab/round-runner.ts";
import { type ResolvedTournament, resolveTournament, roundsOf, workPerRound } from "./lab/tournament.ts";
import { type Dial, dialsOf, type Settings, stepsOf, totalSteps, turned } from "./lab/tuning/parameters.ts";
import type { Edit, PlayedTuning, TuningReading } from "./lab/tuning/result.ts";
import { Search } from "./lab/tuning/search.ts";
import { effortFor, sizesFor } from "./lab/tuning/sizes.ts";
import { type Mark, MORE_UNDECIDED, missOf, Trials, undecidedShare } from "./lab/tuning/trials.ts";
import { rangeOf } from "./lab/verdict.ts";
import { gameOf } from "./request.ts";
import { readTournament } from "./tournament-request.ts";
import { estimatorOf, withRecords } from "./tournament-result.ts";

/** A checked request to tune. The same request and budget give the same result everywhere. */
export interface TuningPlan {
  readonly request: FullTournamentRequest;
  /** Reports the work done, out of the budget. A search that has nothing left to try ends early. */
  run(onProgress?: (done: number, total: number) => void): PlayedTuning;
}

/** The request on a seed of its own, with nothing in it that the bands do not need. */
function stripped(
  request: FullTournamentRequest,
  purpose: string,
  bands: Bands,
): FullTournamentRequest & { bands: Bands } {
  const { precision: _precision, tuning: _tuning, ...rest } = request;
  const seed = `${request.seed}/${purpose}`.slice(-LIMITS.seedLength);
  return { ...rest, seed, rounds: 1, bands, effects: bands.itemEffect !== undefined };
}

function editsOf(dials: readonly Dial[], settings: Settings): Edit[] {
  return dials.flatMap((dial, at) => {
    const { kind, index, name, field, from } = dial;
    const steps = stepsOf(dial, settings[at]);
    return steps === 0 ? [] : { kind, index, name, field, from, to: dial.valueAt(settings[at]), steps };
  });
}

/** Solves the game where `asked` wants that and `work` allows, and otherwise plays up to `most` rounds of it. */
function readingOf(
  sampled: ResolvedTournament,
  asked: FullTournamentRequest,
  bands: Bands,
  most: number,
  work: number,
): TuningReading {
  const exact = { ...sampled, request: { ...sampled.request, rounds: "exact" as const } };
  const isExact = asked.rounds === "exact" && roundsOf(exact) * workPerRound(exact) <= work;
  const tournament = isExact ? exact : sampled;
  const length = isExact ? roundsOf(exact) : Math.max(1, Math.min(most, Math.floor(work / workPerRound(sampled))));
  const tally = createRoundRunner(tournament)(0, length);
  const estimator = estimatorOf(tournament, tally);
  const { rounds, battles, seats, drawRate, standings } = figuresOf(
    withRecords(tournament, tally),
    tournament.game,
    tournament.setup,
    estimator,
  );
  return { rounds, battles, seats, drawRate, standings, bands: checkBands(tournament, tally, bands, estimator) };
}

function undecidedIn({ drawRate, seats, battles }: TuningReading, bands: Bands): number {
  return undecidedShare({ draws: drawRate.estimate * battles, timeouts: seats[0].timeouts, battles }, bands);
}

/** Where no edit helps, a search still finds some that its own deals happen to like. A fresh seed tells them apart. */
function isCloser(after: TuningReading, before: TuningReading, bands: Bands): boolean {
  if (after.bands.verdict !== "outside" && after.bands.verdict !== before.bands.verdict) return true;
  const marksOf = (reading: TuningReading): Mark[] =>
    reading.bands.checks.map(({ band, value }) => ({ band, value: value.estimate, aim: rangeOf(bands, { band }) }));
  const marks = marksOf(before);
  const errors = before.bands.checks.map(({ value }, at) =>
    missOf([marks[at]]) > 0 ? (value.high - value.low) / 2 : 0,
  );
  return missOf(marksOf(after)) < missOf(marks) - Math.max(...errors);
}

/** Long enough to give the verdict that the tuning did, where one request's work allows. */
function readyToRun(game: Game, edited: FullTournamentRequest, seed: string, confirmed: number): FullTournamentRequest {
  const { tuning: _tuning, ...request } = { ...edited, seed };
  const affordable = Math.floor(DEFAULT_WORK_BUDGET / workPerRound(resolveTournament(game, request)));
  return request.rounds === "exact"
    ? request
    : { ...request, rounds: Math.max(request.rounds, Math.min(confirmed, affordable)) };
}

/** `givenBudget` is counted in classic gear battles. Throws `InputError`. */
export function planTuning(games: Games, document: unknown, givenBudget?: number): TuningPlan {
  const game = gameOf(games, document);
  const { request } = readTournament(game, document);
  const bands = request.bands ?? refuse("/bands", 'A tuning needs bands to meet, such as {"seatScore": [0.48, 0.52]}.');
  if (request.patch)
    refuse("/patch", "A tuning starts from one version. Make the patch's changes in the request itself.");
  const dials = dialsOf(game, request);
  const [fresh, searched] = ["fresh", "search"].map((purpose) => stripped(request, purpose, bands));
  const tournament = resolveTournament(game, searched);

  const { workBudget, work, confirming } = sizesFor(tournament, bands, givenBudget);
  const confirm = (version: FullTournamentRequest): TuningReading =>
    readingOf(resolveTournament(game, version), request, bands, confirming, (workBudget - work) / 2);

  function run(onProgress?: (done: number, total: number) => void): PlayedTuning {
    const before = confirm(fresh);
    const trials = new Trials(game, searched, dials, { work, confirming }, (spent) =>
      onProgress?.(Math.floor((workBudget - work) / 2 + spent), workBudget),
    );
    const lots = openStream({ key: tournament.setup.key, round: 0 }, Purpose.tuning);
    const unedited = dials.map(() => 0);
    const mayStay = dials.every(({ least, most }) => least <= 0 && most >= 0);
    const proposed =
      mayStay && before.bands.verdict === "inside"
        ? unedited
        : new Search(dials, trials, effortFor(tournament, dials.length, work, confirming), lots).run();
    const tried = totalSteps(dials, proposed) > 0 ? confirm(turned(fresh, dials, proposed)) : before;
    const [settings, after] = mayStay && !isCloser(tried, before, bands) ? [unedited, before] : [proposed, tried];
    const edits = editsOf(dials, settings);
    onProgress?.(workBudget, workBudget);

    const isBought = undecidedIn(after, bands) > undecidedIn(before, bands) + MORE_UNDECIDED;
    const outcome = {
      version: VERSION,
      request,
      found: after.bands.verdict === "inside" && !isBought,
      edits,
      steps: totalSteps(dials, settings),
      before,
      after,
      tuned: readyToRun(game, turned(request, dials, settings), fresh.seed, after.rounds),
    } as const;
    return { ...outcome, findings: tuningFindings(game, outcome, bands, { workBudget, ranOut: trials.isSpent }) };
  }

  return { request, run };
}
