import type { Field, Game } from "../game.ts";
import { gameOf } from "../games/index.ts";
import { VERSION } from "../limits.ts";
import { seedKey } from "../random/stream.ts";
import { figuresOf } from "./figures.ts";
import { findingsOf } from "./findings.ts";
import { kernelFor } from "./referee.ts";
import { type FullTournamentRequest, readTournamentRequest } from "./request.ts";
import type { PlayedTournament } from "./result.ts";
import { type PlayRounds, roundRobin } from "./round-robin.ts";
import { tableCount } from "./schedule.ts";
import { EMPTY_TALLY, mergeTallies, type Tally } from "./tally.ts";
import { roundWork } from "./work.ts";

/**
 * A checked tournament request, and all that a thread, a job or a route needs to run it.
 * Planning is cheap, and planning `request` again gives the same plan.
 */
export interface Plan {
  readonly request: FullTournamentRequest;
  /** The most rounds that will be played. */
  readonly rounds: number;
  readonly battlesARound: number;
  /** Counted in classic gear battles. */
  readonly workARound: number;
  /** The round count at the end of each stage, the last being `rounds`. No shard may cross one. */
  readonly stages: readonly number[];
  readonly play: PlayRounds;
  /** Whether the run may stop here. Ask only with the tally of whole stages. */
  isSettled(tally: Tally): boolean;
  /** The tally must hold at least one round. */
  result(tally: Tally): PlayedTournament;
  /** How many of the first entrants could play one round within `work`. */
  entrantsWithin(work: number): number;
}

export function fieldOf({ seed, config, players, seats }: FullTournamentRequest): Field {
  return { key: seedKey(seed), config, entrants: players, seats };
}

export function planFor(game: Game, document: unknown): Plan {
  const request = readTournamentRequest(game, document);
  const field = fieldOf(request);
  const { config, players, seats } = request;
  const rounds = Number(request.rounds);
  const workOf = (entrants: number): number => roundWork(game, config, players.slice(0, entrants), seats);
  let play: PlayRounds | undefined;

  return {
    request,
    rounds,
    battlesARound: tableCount(players.length, seats),
    workARound: workOf(players.length),
    stages: [rounds],
    play(from, to) {
      play ??= roundRobin(game, field, kernelFor(game, field));
      return play(from, to);
    },
    isSettled: (tally) => tally.rounds >= rounds,
    result(tally) {
      const figures = figuresOf(tally, game, field);
      return { version: VERSION, request, ...figures, findings: findingsOf(figures) };
    },
    entrantsWithin: (work) => players.findLastIndex((_, last) => workOf(last + 1) <= work) + 1,
  };
}

export function planTournament(document: unknown): Plan {
  return planFor(gameOf(document), document);
}

/** Where the shard that starts at round `from` ends: after about `work`, at least one round, and within its stage. */
export function shardEnd(plan: Plan, from: number, work: number): number {
  const stageEnd = plan.stages.find((end) => end > from) ?? plan.rounds;
  return Math.min(stageEnd, from + Math.max(1, Math.floor(work / plan.workARound)));
}

/** Runs a plan on this thread. */
export function runPlan(plan: Plan): PlayedTournament {
  let tally = EMPTY_TALLY;
  for (const end of plan.stages) {
    tally = mergeTallies(tally, plan.play(tally.rounds, end));
    if (plan.isSettled(tally)) break;
  }
  return plan.result(tally);
}
