import { precisionOf, stagesFor } from "../balance/precision.ts";
import type { Game } from "../game.ts";
import { gameOf } from "../games/index.ts";
import { playerFor } from "./counting.ts";
import type { PlayRounds } from "./format.ts";
import { gaugeOf, reportOf } from "./report.ts";
import { type FullTournamentRequest, readStudy } from "./request.ts";
import type { PlayedTournament } from "./result.ts";
import { battlesARound, roundsOf, studyWork } from "./study.ts";
import { EMPTY_TALLY, mergeTallies, type Tally } from "./tally.ts";

export { fieldOf } from "./study.ts";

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

export function planFor(game: Game, document: unknown): Plan {
  const study = readStudy(game, document);
  const { request } = study;
  const { precision, players } = request;
  const rounds = roundsOf(study);
  const isPrecise = (tally: Tally): boolean =>
    precision !== undefined && precisionOf(study, tally, precision, gaugeOf(study, tally)).met;
  let play: PlayRounds | undefined;

  return {
    request,
    rounds,
    battlesARound: battlesARound(study),
    workARound: studyWork(study),
    stages: precision === undefined ? [rounds] : stagesFor(precision, rounds),
    play(from, to) {
      play ??= playerFor(study);
      return play(from, to);
    },
    isSettled: (tally) => tally.rounds >= rounds || (tally.rounds > 0 && isPrecise(tally)),
    result: (tally) => reportOf(study, tally),
    entrantsWithin: (work) => players.findLastIndex((_, last) => studyWork(study, last + 1) <= work) + 1,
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
