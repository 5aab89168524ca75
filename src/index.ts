import type {
  BattleRequest,
  BattleResult,
  BuildsResult,
  TournamentRequest,
  TournamentResult,
  TuningResult,
} from "./documents.ts";
import { planBattle } from "./domain/battle-plan.ts";
import { planBuilds } from "./domain/builds-plan.ts";
import type { Game } from "./domain/core/game.ts";
import { checkGames } from "./domain/description.ts";
import { BUILT_IN_GAMES, type DefaultGame, type GameName } from "./domain/games/index.ts";
import { planTournament } from "./domain/tournament-plan.ts";
import { planTuning } from "./domain/tuning-plan.ts";

export { GameError, InputError } from "./domain/core/errors.ts";
export { defineGame } from "./domain/defined/index.ts";
export type { Context, DefinedGame, GameOutcome, Random } from "./domain/defined/types.ts";
export type { BattleRequest, BattleResult, BuildsResult, GameName, TournamentRequest, TournamentResult, TuningResult };

type Named<Own extends Game, Name> = Name extends GameName
  ? Name
  : Own extends unknown
    ? Name extends Own["name"]
      ? Own
      : never
    : never;

/** Each function runs on the calling thread, and throws `InputError` for a request that cannot be played. */
export interface Evenmatch<Own extends Game = never> {
  /** Plays one battle. */
  battle<Name extends GameName | Own["name"] = DefaultGame>(
    request?: { readonly game?: Name } & BattleRequest<Named<Own, Name>>,
  ): BattleResult<Named<Own, Name>>;
  /** Plays a tournament. */
  tournament<Name extends GameName | Own["name"] = DefaultGame>(
    request?: { readonly game?: Name } & TournamentRequest<Named<Own, Name>>,
  ): TournamentResult<Named<Own, Name>>;
  /**
   * Searches for the smallest edit that meets a request's `bands`. `workBudget` is counted in classic gear battles.
   * It is 25 million by default, or more for a game too costly for that.
   */
  tune<Name extends GameName | Own["name"] = DefaultGame>(
    request: { readonly game?: Name } & TournamentRequest<Named<Own, Name>>,
    options?: { readonly workBudget?: number },
  ): TuningResult<Named<Own, Name>>;
  /** Searches for what a player who optimizes would choose. `workBudget` is as for a tuning. */
  builds<Name extends GameName | Own["name"] = DefaultGame>(
    request: { readonly game?: Name } & TournamentRequest<Named<Own, Name>>,
    options?: { readonly workBudget?: number },
  ): BuildsResult<Named<Own, Name>>;
}

/** Evenmatch for these games and the built-in ones. */
export function createEvenmatch<Own extends Game = never>({
  games: own = [],
}: {
  readonly games?: readonly Own[];
} = {}): Evenmatch<Own> {
  const games = [...BUILT_IN_GAMES, ...own];
  checkGames(games);
  // A request's type names its game, which the engine learns only as it reads the request.
  return {
    battle: (request: unknown = {}) => planBattle(games, request).play() as never,
    tournament: (request: unknown = {}) => planTournament(games, request).run() as never,
    tune: (request, { workBudget } = {}) => planTuning(games, request, workBudget).run() as never,
    builds: (request, { workBudget } = {}) => planBuilds(games, request, workBudget).run() as never,
  };
}

export const { battle, tournament, tune, builds } = createEvenmatch();
