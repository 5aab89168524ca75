/** The request and result documents as the library's users see them, typed by game. */

import type * as v from "valibot";
import type { PlayedBattle } from "./domain/battle-plan.ts";
import type { Game, GameTypes, Player } from "./domain/core/game.ts";
import type { InferredTypes } from "./domain/defined/types.ts";
import type { DefaultGame, GameName, Registry } from "./domain/games/index.ts";
import type { PlayedBuilds } from "./domain/lab/builds/result.ts";
import type { LabFields, Patch } from "./domain/lab/request.ts";
import type { PlayedTuning } from "./domain/lab/tuning/result.ts";
import type { PlayedTournament } from "./domain/tournament-result.ts";

type Schemas<Name extends GameName> = Registry[Name]["schemas"];

/** Without the index signature that the contract's own type adds. */
type Declared<Entries> = { [Key in keyof Entries as string extends Key ? never : Key]: Entries[Key] };

type TypesOf<Name extends GameName> = Registry[Name] extends Game<infer S extends GameTypes> ? S : never;

type ConfigInput<Name extends GameName> = v.InferInput<Schemas<Name>["config"]>;

type PlayerInput<Name extends GameName> = {
  readonly id?: string | number;
  readonly name?: string;
  readonly bot?: keyof Declared<Registry[Name]["bots"]> | (string & {}) | null;
} & {
  readonly [Key in keyof Declared<Schemas<Name>["player"]>]?: v.InferInput<Schemas<Name>["player"][Key & string]>;
};

/** A built-in game's name, or the type of a game that `defineGame` made. */
type GameChoice = GameName | Game;

/** What a game's requests take, and what its results hold. */
type Typed<Which extends GameChoice> = Which extends GameName
  ? { name: Which; configInput: ConfigInput<Which>; playerInput: PlayerInput<Which>; played: TypesOf<Which> }
  : Which extends { readonly name: infer Name; readonly "~types"?: infer Types extends InferredTypes }
    ? Types & { name: Name }
    : InferredTypes & { name: string };

interface CommonRequest<Which extends GameChoice> {
  readonly version?: 1;
  readonly game?: Typed<Which>["name"];
  /** For a game that has a `revision`. Any other is refused. */
  readonly revision?: string | number;
  /** Decides all chance. Drawn at random when missing, and returned. */
  readonly seed?: string | number;
  readonly players?: readonly Typed<Which>["playerInput"][];
  /** Makes a gauntlet, in which each player takes seat 0 against each of these. A battle takes one of each. */
  readonly opponents?: readonly (Typed<Which>["playerInput"] & {
    /** Stats that the players have against this opponent, such as their level. */
    readonly playersAt?: Player["playersAt"];
    /** What the request lacks of this fight. It is played, and gets no verdict. */
    readonly incomplete?: readonly string[];
  })[];
  readonly config?: Typed<Which>["configInput"];
  /** A change to items, players or options. A tournament plays both versions on the same deals. */
  readonly patch?: Patch;
}

export interface BattleRequest<Which extends GameChoice = DefaultGame> extends CommonRequest<Which> {
  /** Which of the seed's deals to play. */
  readonly round?: number;
  /** Played first. Bots then play on. */
  readonly moves?: readonly Typed<Which>["played"]["entry"][];
  /** Looks back: the result is the position after this many entries of its `moves`. */
  readonly upTo?: number;
}

export interface TournamentRequest<Which extends GameChoice = DefaultGame> extends CommonRequest<Which>, LabFields {
  /** Deals to play, each in every seating. In gear, `"exact"` solves every deal. */
  readonly rounds?: number | "exact";
  readonly seats?: number;
  readonly schedule?: "round-robin" | "knockout";
}

/** These fields of a result are requests that name its game. */
type Naming<Which extends GameChoice, Field extends string> = {
  readonly [Key in Field]: { readonly game: Typed<Which>["name"] };
};

export type BattleResult<Which extends GameChoice = DefaultGame> = PlayedBattle<Typed<Which>["played"]> &
  Naming<Which, "request">;

export type TournamentResult<Which extends GameChoice = DefaultGame> = PlayedTournament<Typed<Which>["played"]> &
  Naming<Which, "request">;

export type BuildsResult<Which extends GameChoice = DefaultGame> = PlayedBuilds<Typed<Which>["played"]> &
  Naming<Which, "request">;

export type TuningResult<Which extends GameChoice = DefaultGame> = PlayedTuning<Typed<Which>["played"]> &
  Naming<Which, "request" | "tuned">;
