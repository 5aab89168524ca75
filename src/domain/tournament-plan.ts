import type { RoundRunner } from "./core/accumulator.ts";
import { refuse } from "./core/errors.ts";
import type { Game, Games } from "./core/game.ts";
import { EMPTY_TALLY, mergeTallies, pairCount, type Tally } from "./core/tally.ts";
import { quoted } from "./core/text.ts";
import { precisionOf, stagesFor } from "./lab/precision.ts";
import type { FullTournamentRequest } from "./lab/request.ts";
import { createRoundRunner } from "./lab/round-runner.ts";
import { battlesPerRound, roundsOf, workPerRound } from "./lab/tournament.ts";
import { gameOf } from "./request.ts";
import { readTournament } from "./tournament-request.ts";
import { estimatorOf, type PlayedTournament, reportOf } from "./tournament-result.ts";

/** A result has a matchup for each pair of entrants, with its counts and its interval. */
const PAIR_WORK = 30;

/**
 * A checked tournament request, and all that a thread, a job or a route needs to run it.
 * Planning is cheap, and planning `request` again gives the same plan.
 */
export interface Plan {
  readonly request: FullTournamentRequest;
  /** The most rounds that will be played. */
  readonly rounds: number;
  readonly battlesPerRound: number;
  /** Counted in classic gear battles. */
  readonly workPerRound: number;
  /** What building the result costs, however few the rounds. A run is charged this or its rounds, whichever is more. */
  readonly resultWork: number;
  /** The round count at the end of each stage, the last being `rounds`. No shard may cross one. */
  readonly stages: readonly number[];
  readonly play: RoundRunner;
  /** Whether the run may stop here. Ask only with the tally of whole stages. */
  canStop(tally: Tally): boolean;
  /** The tally must hold at least one round. */
  result(tally: Tally): PlayedTournament;
  /** How many of the first entrants could play one round within `work`, and have their result built within `resultWork`. */
  entrantsWithin(work: number, resultWork: number): number;
}

export function planFor(game: Game, document: unknown): Plan {
  const tournament = readTournament(game, document);
  const { request } = tournament;
  const { precision, players } = request;
  const rounds = roundsOf(tournament);
  const isPrecise = (tally: Tally): boolean =>
    precision !== undefined && precisionOf(tournament, tally, precision, estimatorOf(tournament, tally)).met;

  return {
    request,
    rounds,
    battlesPerRound: battlesPerRound(tournament),
    workPerRound: workPerRound(tournament),
    resultWork: PAIR_WORK * pairCount(tournament.setup.entrants.length),
    stages: precision === undefined ? [rounds] : stagesFor(precision, rounds),
    play: createRoundRunner(tournament),
    canStop: (tally) => tally.rounds >= rounds || (tally.rounds > 0 && isPrecise(tally)),
    result: (tally) => reportOf(tournament, tally),
    entrantsWithin(work, resultWork) {
      // By bisection, since pricing may play a pilot.
      let fitting = 0;
      for (let tooMany = players.length + 1; tooMany - fitting > 1; ) {
        const count = (fitting + tooMany) >> 1;
        const pairs = pairCount(count + (request.opponents?.length ?? 0));
        if (PAIR_WORK * pairs <= resultWork && workPerRound(tournament, count) <= work) fitting = count;
        else tooMany = count;
      }
      return fitting;
    },
  };
}

export function planTournament(games: Games, document: unknown): Plan {
  return planFor(gameOf(games, document), document);
}

/** Where the shard that starts at round `from` ends: after about `work`, at least one round, and within its stage. */
export function shardEnd(plan: Plan, from: number, work: number): number {
  const stageEnd = plan.stages.find((end) => end > from) ?? plan.rounds;
  return Math.min(stageEnd, from + Math.max(1, Math.floor(work / plan.workPerRound)));
}

/** Runs a plan on this thread. */
export function runPlan(plan: Plan): PlayedTournament {
  let tally = EMPTY_TALLY;
  for (const end of plan.stages) {
    tally = mergeTallies(tally, plan.play(tally.rounds, end));
    if (plan.canStop(tally)) break;
  }
  return plan.result(tally);
}

/** Plans the request that a job or a checkpoint stored. Rounds of two revisions of the rules must never merge. */
export function resumePlan(games: Games, stored: unknown): Plan {
  const game = gameOf(games, stored);
  const [then, now] = [(stored as Pick<Game, "revision">).revision, game.revision];
  if (then === now) return planFor(game, stored);
  const named = (revision?: string): string =>
    revision === undefined ? "no revision" : `revision ${quoted(revision)}`;
  return refuse("", `It was started with ${named(then)} of ${quoted(game.name)}, which now has ${named(now)}.`);
}
