import type { BattleRequest, BattleResult, TournamentRequest, TournamentResult, TuningResult } from "./documents.ts";
import { planBattle } from "./domain/battle-plan.ts";
import type { DefaultGame, GameName } from "./domain/games/index.ts";
import { planTournament, runPlan } from "./domain/tournament-plan.ts";
import { planTuning } from "./domain/tuning-plan.ts";

export { InputError } from "./domain/core/errors.ts";
export type { BattleRequest, BattleResult, GameName, TournamentRequest, TournamentResult, TuningResult };

/** Plays one battle. Throws `InputError` for a request that cannot be played. */
export function battle<Name extends GameName = DefaultGame>(request: BattleRequest<Name> = {}): BattleResult<Name> {
  return planBattle(request).play() as BattleResult<Name>;
}

/** Plays a tournament on the calling thread. Throws `InputError` for a request that cannot be played. */
export function tournament<Name extends GameName = DefaultGame>(
  request: TournamentRequest<Name> = {},
): TournamentResult<Name> {
  return runPlan(planTournament(request)) as TournamentResult<Name>;
}

/**
 * Searches for the smallest edit that meets a request's `bands`, on the calling thread. `workBudget` is counted in
 * classic gear battles, and is 25 million by default, or more for a game too costly for that. Throws `InputError` for a request that cannot be tuned.
 */
export function tune<Name extends GameName = DefaultGame>(
  request: TournamentRequest<Name>,
  { workBudget }: { readonly workBudget?: number } = {},
): TuningResult<Name> {
  return planTuning(request, workBudget).run() as TuningResult<Name>;
}
