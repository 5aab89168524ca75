import type { BattleRequest, BattleResult, TournamentRequest, TournamentResult, TuningResult } from "./documents.ts";
import { planBattle } from "./domain/battle-plan.ts";
import type { Games } from "./domain/core/game.ts";
import { checkGames } from "./domain/description.ts";
import { BUILT_IN_GAMES, type DefaultGame, type GameName } from "./domain/games/index.ts";
import { planTournament, runPlan } from "./domain/tournament-plan.ts";
import { planTuning } from "./domain/tuning-plan.ts";

export { GameError, InputError } from "./domain/core/errors.ts";
export type { BattleRequest, BattleResult, GameName, TournamentRequest, TournamentResult, TuningResult };

/** Each function runs on the calling thread, and throws `InputError` for a request that cannot be played. */
export interface Evenmatch {
  /** Plays one battle. */
  battle<Name extends GameName = DefaultGame>(request?: BattleRequest<Name>): BattleResult<Name>;
  /** Plays a tournament. */
  tournament<Name extends GameName = DefaultGame>(request?: TournamentRequest<Name>): TournamentResult<Name>;
  /**
   * Searches for the smallest edit that meets a request's `bands`. `workBudget` is counted in classic gear battles.
   * It is 25 million by default, or more for a game too costly for that.
   */
  tune<Name extends GameName = DefaultGame>(
    request: TournamentRequest<Name>,
    options?: { readonly workBudget?: number },
  ): TuningResult<Name>;
}

/** Evenmatch for these games and the built-in ones. */
export function createEvenmatch({ games: own = [] }: { readonly games?: Games } = {}): Evenmatch {
  const games = [...BUILT_IN_GAMES, ...own];
  checkGames(games);
  // A request's type names its game, which the engine learns only as it reads the request.
  return {
    battle: (request = {}) => planBattle(games, request).play() as never,
    tournament: (request = {}) => runPlan(planTournament(games, request)) as never,
    tune: (request, { workBudget } = {}) => planTuning(games, request, workBudget).run() as never,
  };
}

export const { battle, tournament, tune } = createEvenmatch();
