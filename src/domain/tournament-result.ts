/** Turns a tournament's tally into its result. */

import * as v from "valibot";
import { runInBlocks } from "./core/accumulator.ts";
import { type Design, type GameTypes, playerCount } from "./core/game.ts";
import { DEFAULT_ROUNDS, DEFAULT_WORK_BUDGET, VERSION } from "./core/limits.ts";
import { ITEMS, itemFields, rowsOf } from "./core/lists.ts";
import { about, optional } from "./core/schema.ts";
import { type Estimator, exactEstimator, SampleEstimator } from "./core/statistics/estimator.ts";
import type { Tally } from "./core/tally.ts";
import { formatPercent, said } from "./core/text.ts";
import { figuresOf } from "./engine/figures.ts";
import { type Figures, figuresSchema } from "./engine/result.ts";
import { checkBands, defaultChecks } from "./lab/bands.ts";
import { cupOdds } from "./lab/cup-odds.ts";
import { cyclesOf, equilibriumOf, victimsOf } from "./lab/dominance.ts";
import { effectsOf, isStandardIssue } from "./lab/effects.ts";
import { courseFindings } from "./lab/findings/figures.ts";
import { findingsOf } from "./lab/findings/index.ts";
import { likeliestFirst, suspectsOf } from "./lab/findings/suspects.ts";
import { isAllIncomplete } from "./lab/incomplete.ts";
import { rankedBy, yardstickOf } from "./lab/measure.ts";
import { changesOf } from "./lab/pairing.ts";
import { inversionsOf, outclassing, peersOf } from "./lab/peers.ts";
import { precisionOf, STOPPING_WIDENING } from "./lab/precision.ts";
import { type Guess, guessFindings } from "./lab/preview.ts";
import type { FullTournamentRequest } from "./lab/request.ts";
import { type Balance, balanceSchema, type Effect } from "./lab/result.ts";
import { scheduleFor } from "./lab/round-runner.ts";
import { suggestionsFor } from "./lab/suggestions.ts";
import { acquitted } from "./lab/suspects/acquittal.ts";
import { investigate, suspectsWork } from "./lab/suspects/index.ts";
import { groupedList } from "./lab/team-effects.ts";
import { designOf, type ResolvedTournament, roundsOf, workPerRound } from "./lab/tournament.ts";

/** Exact mode's deals have no round to replay, so its examples come from this many of the seed's. */
const EXAMPLE_ROUNDS = 64;

export function estimatorOf(tournament: ResolvedTournament, tally: Tally): Estimator {
  const { rounds, precision } = tournament.request;
  if (rounds === "exact") return exactEstimator(tally.rounds / roundsOf(tournament));
  return new SampleEstimator(precision === undefined ? 1 : STOPPING_WIDENING);
}

export function withRecords(tournament: ResolvedTournament, tally: Tally): Tally {
  if (tournament.request.rounds !== "exact") return tally;
  const play = runInBlocks(scheduleFor(tournament, tournament.setup));
  const { records } = play(0, Math.min(EXAMPLE_ROUNDS, roundsOf(tournament)));
  return { ...tally, records };
}

/** The effects, and what follows from them and the items' stats. */
function itemsJudged(
  { game, request, setup }: ResolvedTournament,
  tally: Tally,
  estimator: SampleEstimator,
  figures: Figures,
) {
  const { bands, groupBy, cost } = request;
  const items = rowsOf(setup, ITEMS);
  const yardstick = yardstickOf(game, setup, request.measure);
  const rows = effectsOf(setup, tally, bands?.itemEffect, estimator, yardstick);
  const { rows: measured, measure } = rankedBy(rows, yardstick?.measure, figures);
  const unread = Object.keys(itemFields(game.fields)).filter((stat) => game.ignores?.(setup, stat));
  const outclasses = outclassing(game, items, measured, [...(groupBy ?? []), cost, ...unread], measure);
  const inversions = yardstick?.gauge ? [] : inversionsOf(measured, outclasses);
  const misjudged = new Set(inversions.map(({ better }) => better));
  const isExcused = (effect: Effect): boolean =>
    effect.flag === "dead" ? misjudged.has(effect) : !bands?.itemEffect && isStandardIssue(effect, game, figures);
  const effects = measured.map((effect) => (isExcused(effect) ? { ...effect, flag: null } : effect));
  return { effects, measure, inversions, peers: peersOf(items, effects, request, outclasses, measure) };
}

/** The figures of guessed rules, without all that would judge the game by them. */
function previewOf({ suggestions: _, ...report }: Omit<PlayedTournament, "findings">, guess: Guess): PlayedTournament {
  const { bands, effects, peers } = report;
  const verdict = "undecided" as const;
  const share = (report.endings.timeout ?? 0) / report.battles;
  const timeouts = said(share >= 0.01 && `${formatPercent(share)} of battles time out, and their points are shared.`);
  return {
    ...report,
    cycles: [],
    equilibrium: [],
    ...(bands && { bands: { verdict, checks: bands.checks.map((check) => ({ ...check, verdict })) } }),
    ...(effects && { effects: effects.map((effect) => ({ ...effect, flag: null })) }),
    ...(peers && { peers: peers.map((peer) => ({ ...peer, flag: null, beatenBy: null })) }),
    findings: [...guessFindings(guess, bands !== undefined), ...timeouts, ...courseFindings(report)],
  };
}

export function reportOf(tournament: ResolvedTournament, tally: Tally, budget?: number): PlayedTournament {
  const { game, request, setup, original, analyses = [] } = tournament;
  const { bands, precision } = request;
  const estimator = estimatorOf(tournament, tally);
  const figures = figuresOf(withRecords(tournament, tally), game, setup, estimator);
  const victims = victimsOf(tally, playerCount(setup), figures.matchups, estimator);
  const stopping = precision === undefined ? undefined : precisionOf(tournament, tally, precision, estimator);
  const isFinal = tally.rounds >= roundsOf(tournament) || stopping?.met === true;
  const suggestions = isFinal ? suggestionsFor(tournament, figures) : [];
  const sampled = estimator instanceof SampleEstimator ? estimator : undefined;
  const measured = request.effects && sampled ? itemsJudged(tournament, tally, sampled, figures) : undefined;
  const checked = bands && checkBands(tournament, tally, bands, estimator);
  const observed = { ...figures, bands: checked, effects: measured?.effects };
  const work = suspectsWork(tally.rounds * workPerRound(tournament), budget);
  const hasSuspects = isFinal && !request.guess && !isAllIncomplete(request);
  const diagnosis = hasSuspects ? investigate(tournament, observed, { work }) : undefined;
  const slips = likeliestFirst(diagnosis?.slips ?? []);
  const judged = measured && diagnosis ? acquitted(tournament, measured, diagnosis) : measured;

  const report = {
    version: VERSION,
    request,
    ...(original && { patched: designOf(setup) }),
    ...figures,
    cycles: cyclesOf(victims),
    equilibrium: equilibriumOf(setup.entrants, figures.matchups),
    ...(checked && { bands: checked }),
    ...(stopping && { precision: stopping }),
    ...(request.schedule === "knockout" && { knockout: cupOdds(setup, tally, estimator) }),
    ...(judged?.measure && { measure: judged.measure }),
    ...(judged && { effects: judged.effects }),
    ...(judged && groupedList(tournament) === ITEMS && { peers: judged.peers }),
    ...(original && { patch: changesOf(tournament, tally, figures, estimator) }),
    ...(hasSuspects && { suspects: slips.flatMap(suspectsOf) }),
    ...(suggestions.length > 0 && { suggestions }),
  } as const;
  const answers: Partial<Balance> = {};
  if (sampled) for (const { answer } of analyses) Object.assign(answers, answer(tally, sampled, report));
  const answered = { ...report, ...answers };
  if (request.guess) return previewOf(answered, request.guess);
  const checks = report.bands?.checks ?? defaultChecks(tournament, tally, estimator);
  const isCostly = game.abilities.search && DEFAULT_ROUNDS * workPerRound(tournament) > DEFAULT_WORK_BUDGET;
  return { ...answered, findings: findingsOf(game, answered, { victims, checks, isCostly, slips, ...judged }) };
}

export const tournamentResultSchema = v.object({
  version: v.literal(VERSION),
  request: about("The request with every default filled in.", v.looseObject({})),
  patched: optional("With a patch: the `players` and `config` that it makes.", v.looseObject({})),
  ...figuresSchema.entries,
  ...v.partial(balanceSchema).entries,
  findings: about("The main conclusions, the most important first.", v.array(v.string())),
});

export interface PlayedTournament<S extends GameTypes = GameTypes>
  extends Omit<v.InferOutput<typeof tournamentResultSchema>, "request" | "patched"> {
  readonly request: FullTournamentRequest<S>;
  readonly patched?: Design<S>;
}
