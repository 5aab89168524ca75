/** The request and result documents as the library's users see them, typed by game. */

import type { PlayedBattle } from "./domain/battle-plan.ts";
import type { DefaultGame, GameName } from "./domain/games/index.ts";
import type { ConfigInput, PlayerInput, TypesOf } from "./domain/games/types.ts";
import type { Bands, Patch, Tuning } from "./domain/lab/request.ts";
import type { PlayedTuning } from "./domain/lab/tuning/result.ts";
import type { PlayedTournament } from "./domain/tournament-result.ts";

interface CommonRequest<Name extends GameName> {
  readonly version?: 1;
  readonly game?: Name;
  /** Decides all chance. Drawn at random when missing, and returned. */
  readonly seed?: string | number;
  readonly players?: readonly PlayerInput<Name>[];
  /** Makes a gauntlet, in which each player takes seat 0 against each of these. A battle takes one of each. */
  readonly opponents?: readonly PlayerInput<Name>[];
  readonly config?: ConfigInput<Name>;
  /** A change to items, players or options. A tournament plays both versions on the same deals. */
  readonly patch?: Patch;
}

export interface BattleRequest<Name extends GameName = DefaultGame> extends CommonRequest<Name> {
  /** Which of the seed's deals to play. */
  readonly round?: number;
  /** Played first. Bots then play on. */
  readonly moves?: readonly TypesOf<Name>["entry"][];
}

export interface TournamentRequest<Name extends GameName = DefaultGame> extends CommonRequest<Name> {
  /** Deals to play, each in every seating. In gear, `"exact"` solves every deal. */
  readonly rounds?: number | "exact";
  readonly seats?: number;
  readonly schedule?: "round-robin" | "knockout";
  /** Gear: measures each item against a replacement. */
  readonly effects?: boolean;
  /** The ranges that figures should lie in. */
  readonly bands?: Bands;
  /** Stops once seat and standings scores have this half-width. `rounds` is then the cap. */
  readonly precision?: number;
  /** What `tune` may change. */
  readonly tuning?: Tuning;
}

export type BattleResult<Name extends GameName = DefaultGame> = PlayedBattle<TypesOf<Name>> & {
  readonly request: { readonly game: Name };
};

export type TournamentResult<Name extends GameName = DefaultGame> = PlayedTournament<TypesOf<Name>> & {
  readonly request: { readonly game: Name };
};

export type TuningResult<Name extends GameName = DefaultGame> = PlayedTuning<TypesOf<Name>> & {
  readonly request: { readonly game: Name };
  readonly tuned: { readonly game: Name };
};
