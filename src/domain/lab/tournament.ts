/** What a request asks to be played, and what that costs. */

import { type Design, type Game, playerCount, type TournamentSetup } from "../core/game.ts";
import { metricColumns } from "../core/metrics.ts";
import { seedKey } from "../core/random.ts";
import { tableCount } from "../core/tally.ts";
import { sumOf } from "../core/work.ts";
import { bracketBattles } from "../engine/knockout.ts";
import { metricsOf } from "../engine/means.ts";
import { stagingOf } from "../engine/staging.ts";
import { knockoutWork, roundWork, setUpWork } from "../engine/work.ts";
import type { Analysis } from "./analysis.ts";
import { effectsFor, effectsSetUp } from "./effects.ts";
import { patchedDesign } from "./patch.ts";
import type { FullTournamentRequest } from "./request.ts";
import { watchedWork } from "./watched-builds.ts";

/** Pairing two versions' rounds costs this much for each battle and for each entrant. */
const PAIRING_WORK = 0.25;

/** Counting one column of metrics in one battle. A game's price allows for the first few. */
const METRIC_WORK = 0.1;
const USUAL_METRICS = 4;

export interface ResolvedTournament {
  readonly game: Game;
  readonly request: FullTournamentRequest;
  /** The version that the figures describe: with a patch, the patched one. */
  readonly setup: TournamentSetup;
  /** With a patch, the version without it. */
  readonly original?: TournamentSetup;
  /** The further questions that are played. A tuning's trials have none. */
  readonly analyses?: readonly Analysis[];
}

export function setupOf(
  request: FullTournamentRequest,
  { config, players, opponents }: Design = request,
): TournamentSetup {
  const setup = { key: seedKey(request.seed), config, entrants: players, seats: request.seats };
  return opponents ? { ...setup, entrants: [...players, ...opponents], opponents: opponents.length } : setup;
}

export function designOf(setup: TournamentSetup): Design {
  const { entrants, opponents, config } = setup;
  const players = entrants.slice(0, playerCount(setup));
  return { players, ...(opponents && { opponents: entrants.slice(players.length) }), config };
}

export function resolveTournament(game: Game, request: FullTournamentRequest): ResolvedTournament {
  if (!request.patch) return { game, request, setup: setupOf(request) };
  const patched = patchedDesign(game, request, request.patch, request.seats);
  return { game, request, setup: setupOf(request, patched), original: setupOf(request) };
}

export function versionsOf({ setup, original }: ResolvedTournament): TournamentSetup[] {
  return original ? [setup, original] : [setup];
}

/** The battles in a round of one version. */
function tablesOf({ schedule, players, opponents = [], seats }: FullTournamentRequest, count = players.length): number {
  return schedule === "knockout"
    ? bracketBattles(count, seats)
    : tableCount(count + opponents.length, seats, opponents.length);
}

export function battlesPerRound({ request }: ResolvedTournament): number {
  return tablesOf(request);
}

/** The most rounds that will be played. */
export function roundsOf({ game, request, setup }: ResolvedTournament): number {
  return request.rounds === "exact" ? Number(game.exact?.deals(setup.config)) : request.rounds;
}

/** What a sampled round of one version costs, where counting each battle costs `counting` more than usual. */
export function scheduleWork({ game, request }: ResolvedTournament, setup: TournamentSetup, counting = 0): number {
  const playing = request.schedule === "knockout" ? knockoutWork(game, setup) : roundWork(game, setup);
  const metrics = METRIC_WORK * Math.max(0, metricColumns(metricsOf(game, setup), setup.seats) - USUAL_METRICS);
  return playing + (counting + metrics) * tablesOf(request, playerCount(setup));
}

/** What it costs to plan a tournament and to begin playing it. */
export function setUpWorkOf(tournament: ResolvedTournament): number {
  const { game, analyses = [] } = tournament;
  const versions = sumOf(versionsOf(tournament), (setup) => setUpWork(game, setup));
  const effects = tournament.request.effects ? effectsSetUp(game, tournament.setup) : 0;
  return Math.ceil(versions + effects + sumOf(analyses, (analysis) => analysis.setUpWork ?? 0));
}

/** What a round costs with the first `count` players, counted in classic gear battles. */
export function workPerRound(tournament: ResolvedTournament, count = tournament.request.players.length): number {
  const { game, request, original, analyses = [] } = tournament;
  const narrowed = (setup: TournamentSetup): TournamentSetup =>
    count === playerCount(setup)
      ? setup
      : { ...setup, entrants: setup.entrants.toSpliced(count, playerCount(setup) - count) };
  const versions = versionsOf(tournament).map(narrowed);
  const playing = versions.map((setup) => {
    if (request.rounds === "exact" && game.exact) {
      const { deals, work } = game.exact;
      return (work(setup) * Number(deals(setup.config))) / Number(deals(tournament.setup.config));
    }
    return scheduleWork(tournament, setup);
  });
  const pairing = original ? PAIRING_WORK * (tablesOf(request, count) + count) : 0;
  const effects = request.effects ? effectsFor(game).work(stagingOf(versions[0]).setup) : 0;
  const asking = analyses.map(({ work }) => work(narrowed));
  return sumOf([pairing + effects + watchedWork(game, versions[0], request.watched), ...playing, ...asking]);
}
