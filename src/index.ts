import type { BattleRequest, BattleResult, TournamentRequest, TournamentResult } from "./documents.ts";
import { planBattle } from "./domain/battle/plan.ts";
import type { DefaultGame, GameName } from "./domain/games/index.ts";
import { planTournament, runPlan } from "./domain/tournament/plan.ts";

export { InputError } from "./domain/document/input-error.ts";
export type { BattleRequest, BattleResult, GameName, TournamentRequest, TournamentResult };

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
