/** How a tuning spends its work, which is counted in classic gear battles and never in time. */
import { refuse } from "../../core/errors.ts";
import { DEFAULT_WORK_BUDGET } from "../../core/limits.ts";
import { formatNumber } from "../../core/text.ts";
import { bandsIn } from "../bands.ts";
import type { Bands } from "../request.ts";
import { type ResolvedTournament, workPerRound } from "../tournament.ts";
import { type Effort, type Sizes, setUpWork } from "./trials.ts";

/** The share of the budget for each of the runs before and after. */
const CONFIRMING_SHARE = 0.125;
/** Rounds, times a band's width squared: enough to fit an interval well inside the band, and more than enough. */
const FAIR_ROUNDS = 25;
const AMPLE_ROUNDS = 600;
const MIN_ROUNDS = 100;
const MANY_DIALS = 60;
const FORECAST_SHARE = 0.01;
/** The most that a tuning takes unasked: a minute or two. */
const LARGEST_DEFAULT = 2e9;

/** With no budget given, a game too costly for the default gets what its bands need. */
function budgetFor(tournament: ResolvedTournament, narrowest: number, given: number | undefined): number {
  const budgetOf = (rounds: number): number =>
    Math.ceil((rounds * workPerRound(tournament) + setUpWork(tournament)) / CONFIRMING_SHARE);
  const least = budgetOf(MIN_ROUNDS);
  const fair = Math.max(least, budgetOf(FAIR_ROUNDS / (narrowest * narrowest)));
  const budget = given ?? (least <= DEFAULT_WORK_BUDGET ? DEFAULT_WORK_BUDGET : Math.min(fair, LARGEST_DEFAULT));
  if (!Number.isFinite(budget)) refuse("", `Expected a work budget that is a number, but got ${budget}.`);
  if (budget >= least) return budget;
  return refuse(
    "",
    `Tuning this needs a work budget of at least ${formatNumber(least)}, and the budget is ${formatNumber(budget)}. Use fewer entrants or cheaper bots, or a larger budget.`,
  );
}

export function sizesFor(
  tournament: ResolvedTournament,
  bands: Bands,
  given: number | undefined,
): Sizes & { readonly workBudget: number } {
  const narrowest = Math.min(...bandsIn(bands).map(({ range: [least, most] }) => most - least));
  const workBudget = budgetFor(tournament, narrowest, given);
  const share = workBudget * CONFIRMING_SHARE;
  const confirming = Math.floor(Math.min(AMPLE_ROUNDS / (narrowest * narrowest), share / workPerRound(tournament)));
  // Exact mode, or edits that make battles costlier, may need more than the rounds alone do.
  const reserved = Math.max(confirming * workPerRound(tournament), share / 2);
  return { workBudget, work: workBudget - 2 * reserved, confirming };
}

export function effortFor(tournament: ResolvedTournament, dials: number, work: number, confirming: number): Effort {
  const roundWork = workPerRound(tournament);
  const turns = Math.min(40, 4 + 2 * dials);
  // Many small edits, each kept because a trial liked it, add up that trial's luck. So their trials are longer.
  const looksATurn = dials > MANY_DIALS ? 2.5 : 8;
  const look = Math.max(1, Math.floor(Math.min(confirming / 2, work / turns / looksATurn / roundWork)));
  const firstHeat = work / turns / 2;
  const shortest = Math.min(look, Math.max(MIN_ROUNDS, Math.ceil(setUpWork(tournament) / roundWork / 2)));
  const moves = Math.max(4, Math.floor(firstHeat / (setUpWork(tournament) + shortest * roundWork)));
  const affordable = Math.floor((firstHeat / Math.min(moves, 4 * dials) - setUpWork(tournament)) / roundWork);
  return { look, moves, forecast: work * FORECAST_SHARE, glance: Math.max(shortest, Math.min(look >> 2, affordable)) };
}
