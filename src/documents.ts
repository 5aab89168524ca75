/** The request and result documents as the library's users see them, typed by game. */
import type { PlayedBattle } from "./domain/battle/play.ts";
import type { DefaultGame, GameName } from "./domain/games/index.ts";
import type { ConfigInput, PlayerInput, ShapeOf } from "./domain/games/types.ts";
import type { PlayedTournament } from "./domain/tournament/result.ts";

interface CommonRequest<Name extends GameName> {
  readonly version?: 1;
  readonly game?: Name;
  /** Decides all chance. Drawn at random when missing, and returned. */
  readonly seed?: string | number;
  readonly players?: readonly PlayerInput<Name>[];
  readonly config?: ConfigInput<Name>;
}

export interface BattleRequest<Name extends GameName = DefaultGame> extends CommonRequest<Name> {
  /** Which of the seed's deals to play. */
  readonly round?: number;
  /** Played first. Bots then play on. */
  readonly moves?: readonly ShapeOf<Name>["entry"][];
}

export interface TournamentRequest<Name extends GameName = DefaultGame> extends CommonRequest<Name> {
  /** Deals to play, each in every seating. */
  readonly rounds?: number;
  readonly seats?: number;
}

export type BattleResult<Name extends GameName = DefaultGame> = PlayedBattle<ShapeOf<Name>> & {
  readonly request: { readonly game: Name };
};

export type TournamentResult<Name extends GameName = DefaultGame> = PlayedTournament<ShapeOf<Name>> & {
  readonly request: { readonly game: Name };
};
