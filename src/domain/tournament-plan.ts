import type { RoundRunner } from "./core/accumulator.ts";
import type { Game, Games } from "./core/game.ts";
import { EMPTY_TALLY, mergeTallies, type Tally } from "./core/tally.ts";
import { MAX_KEPT_SET_UP } from "./core/work.ts";
import { figuresWork } from "./engine/work.ts";
import { precisionOf, stagesFor } from "./lab/precision.ts";
import { createRoundRunner } from "./lab/round-runner.ts";
import { suspectsWork } from "./lab/suspects/index.ts";
import { battlesPerRound, designOf, roundsOf, setUpWorkOf, workPerRound } from "./lab/tournament.ts";
import type { Plan, Run } from "./plan.ts";
import { gameOf } from "./request.ts";
import { readTournament } from "./tournament-request.ts";
import { estimatorOf, type PlayedTournament, reportOf } from "./tournament-result.ts";

/** Parsing and checking a character of the design, which is done once for all its versions. */
const CHARACTER_WORK = 3;

/** A checked tournament request. Its steps are its rounds. */
export interface TournamentPlan extends Plan<PlayedTournament, Tally> {
  readonly kind: "tournament";
  /** The most rounds that will be played. */
  readonly rounds: number;
  readonly battlesPerRound: number;
  /** Counted in classic gear battles. */
  readonly workPerRound: number;
  /** What building the result costs, however few the rounds. A run is charged this with its set-up, or its rounds if they are more. */
  readonly resultWork: number;
  /** The most that looking for suspects adds to that. */
  readonly suspectsWork: number;
  /** The round count at the end of each stage, the last being `rounds`. No shard may cross one. */
  readonly stages: readonly number[];
  readonly play: RoundRunner;
  /** Whether the run may stop here. Ask only with the tally of whole stages. */
  canStop(tally: Tally): boolean;
  /** The tally must hold at least one round. A host with a small `budget` looks less far for suspects. */
  result(tally: Tally, budget?: number): PlayedTournament;
  /** How many of the first entrants could play one round within `work`, and have their result built within `resultWork`. */
  entrantsWithin(work: number, resultWork: number): number;
}

function startRun(plan: TournamentPlan): Run<PlayedTournament, Tally> {
  // A set-up that is too large to keep is done again for each shard, which must then be worth it.
  const leastWork = plan.setUpWork > MAX_KEPT_SET_UP ? plan.setUpWork : 0;
  const reached = (played: Tally) => ({
    played,
    progress: { done: played.rounds, total: plan.rounds },
    stage: { from: played.rounds, to: plan.stages.find((end) => end > played.rounds) ?? plan.rounds },
    isOver: played.rounds >= plan.rounds || (plan.stages.includes(played.rounds) && plan.canStop(played)),
  });
  const run: Run<PlayedTournament, Tally> = {
    ...reached(EMPTY_TALLY),
    workOf: ({ from, to }) => (to - from) * plan.workPerRound,
    shardEnd: (from, work) =>
      Math.min(run.stage.to, from + Math.max(1, Math.floor(Math.max(work, leastWork) / plan.workPerRound))),
    shard: ({ from, to }) => ({ from, to }),
    add: (part) => void Object.assign(run, reached(mergeTallies(run.played, part))),
    result: () => (run.played.rounds > 0 ? plan.result(run.played) : undefined),
  };
  return run;
}

export function planFor(game: Game, document: unknown): TournamentPlan {
  const tournament = readTournament(game, document);
  const { request } = tournament;
  const { precision, players } = request;
  const rounds = roundsOf(tournament);
  const isPrecise = (tally: Tally): boolean =>
    precision !== undefined && precisionOf(tournament, tally, precision, estimatorOf(tournament, tally)).met;

  const plan: TournamentPlan = {
    kind: "tournament",
    request,
    mayEndEarly: precision !== undefined,
    start: () => startRun(plan),
    perform: ({ from, to }) => plan.play(from, to),
    run() {
      const run = plan.start();
      while (!run.isOver) run.add(plan.perform(run.stage));
      return plan.result(run.played);
    },
    rounds,
    battlesPerRound: battlesPerRound(tournament),
    workPerRound: workPerRound(tournament),
    setUpWork: setUpWorkOf(tournament) + CHARACTER_WORK * JSON.stringify(designOf(tournament.setup)).length,
    resultWork: figuresWork(game, tournament.setup),
    suspectsWork: suspectsWork(rounds * workPerRound(tournament)),
    stages: precision === undefined ? [rounds] : stagesFor(precision, rounds),
    play: createRoundRunner(tournament),
    canStop: (tally) => tally.rounds >= rounds || (tally.rounds > 0 && isPrecise(tally)),
    result: (tally, budget) => reportOf(tournament, tally, budget),
    entrantsWithin(work, resultWork) {
      // By bisection, since pricing may play a pilot.
      let fitting = 0;
      for (let tooMany = players.length + 1; tooMany - fitting > 1; ) {
        const count = (fitting + tooMany) >> 1;
        const fits =
          figuresWork(game, tournament.setup, count) <= resultWork && workPerRound(tournament, count) <= work;
        if (fits) fitting = count;
        else tooMany = count;
      }
      return fitting;
    },
  };
  return plan;
}

export function planTournament(games: Games, document: unknown): TournamentPlan {
  return planFor(gameOf(games, document), document);
}
