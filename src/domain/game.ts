/** The Game contract: all that battles, tournaments and adapters know about a game. */
import type * as v from "valibot";
import type { Lab } from "./balance/lab.ts";
import type { Chance, SeedKey, Stream } from "./random/stream.ts";
import type { Ladder } from "./tournament/ladder/ladder.ts";
import type { Scoresheet } from "./tournament/scoresheet.ts";

/** Seats count from 0, and seat 0 moves first. */
export type Seat = number;

export interface Player {
  readonly id?: string;
  readonly name: string;
  /** `null` seats a person. */
  readonly bot: string | null;
}

export interface Outcome {
  readonly winner: Seat | null;
  readonly scores: readonly number[];
  /** Each seat's part of the one point. */
  readonly shares: readonly number[];
  readonly reason: string;
}

/** The ending that reports count apart from draws. */
export const TIMEOUT = "timeout";

/** The types that a game plays with. All of them are JSON. */
export interface Shape {
  config: object;
  player: Player;
  state: unknown;
  /** One seat's move in one step. */
  move: unknown;
  /** One entry of a document's `moves`. */
  entry: unknown;
}

/** What a designer can change. */
export interface Setup<S extends Shape = Shape> {
  readonly players: readonly S["player"][];
  readonly config: S["config"];
}

/** What stays the same through one battle. `players` are by seat. */
export interface Match<S extends Shape = Shape> extends Chance {
  readonly config: S["config"];
  readonly players: readonly S["player"][];
}

/** What stays the same through one tournament. */
export interface Field<S extends Shape = Shape> {
  readonly key: SeedKey;
  readonly config: S["config"];
  readonly entrants: readonly S["player"][];
  readonly seats: number;
}

/** A bot remembers nothing, so supplied and computed moves lead to the same future. Its choices are frozen. */
export interface Bot<S extends Shape = Shape> {
  readonly about: string;
  /** `stream` is this seat's own, for this step. */
  choose(match: Match<S>, state: S["state"], seat: Seat, stream: Stream): S["move"];
}

/** Plays battles without allocating, and exactly as the readable rules would. */
export interface Kernel {
  /**
   * Plays each seating in each of `rounds` rounds, and writes the battles to `sheet` in that order, from 0.
   * `seatings` holds one entrant index per seat, one seating after another.
   */
  play(firstRound: number, rounds: number, seatings: Int32Array, sheet: Scoresheet): void;
  /** `null` where this field's battles are not as simple as a ladder needs. */
  ladder?(): Ladder | null;
}

/** How steps are written in a document's `moves`. */
export interface Notation<S extends Shape = Shape> {
  read(entry: S["entry"]): { readonly moves: readonly S["move"][]; readonly times: number };
  append(entries: S["entry"][], moves: readonly S["move"][]): void;
}

/** Counters of the game's own that a tournament keeps and reports, such as how often each item was taken. */
export interface Census<S extends Shape = Shape> {
  size(config: S["config"]): number;
  count(counters: Float64Array, state: S["state"], outcome: Outcome): void;
  /** Extra fields for the tournament result. */
  report(config: S["config"], counters: readonly number[]): object;
}

export interface Game<S extends Shape = Shape> {
  readonly name: string;
  readonly title: string;
  /** The numbers of players that can share a battle, the default first. */
  readonly seats: readonly number[];
  /** The default entrants. A battle seats the first of them. */
  readonly roster: readonly object[];
  readonly limits: Readonly<Record<string, number>>;
  readonly schemas: {
    /** Takes `{}`, and fills in the defaults. */
    readonly config: v.GenericSchema<unknown, S["config"]>;
    /** A player's fields beyond `id`, `name` and `bot`. */
    readonly player: v.ObjectEntries;
    readonly entry: v.GenericSchema<unknown, S["entry"]>;
    /** For the API reference only. */
    readonly state: v.GenericSchema;
  };
  /** Checks what spans several fields, and fills in the defaults that depend on the seats. Throws `InputError`. */
  settle(config: S["config"], players: readonly S["player"][], seats: number): S["config"];

  readonly bots: Readonly<Record<string, Bot<S>>>;
  readonly defaultBot: string;
  /** An upper estimate of what one battle costs with these moves supplied, counted in classic gear battles. */
  battleWork(setup: Setup<S>, moves: readonly S["entry"][]): number;
  /** The same for a tournament's round, whose battles seat each entrant equally often. */
  roundWork(config: S["config"], entrants: readonly S["player"][], battles: number): number;

  start(match: Match<S>): S["state"];
  /** The seats that move in the next step of an unfinished battle. */
  toMove(match: Match<S>, state: S["state"]): readonly Seat[];
  legal(match: Match<S>, state: S["state"], seat: Seat): readonly S["move"][];
  /** Takes one move for each seat that is to move. Throws `IllegalMove`. */
  step(match: Match<S>, state: S["state"], moves: readonly S["move"][]): S["state"];
  outcome(match: Match<S>, state: S["state"]): Outcome | null;
  /** Every `reason` that an outcome can have; 16 at most. */
  readonly endings: readonly string[];
  /** What a step is called, in the plural, and the most that a battle can take. */
  readonly length: { readonly unit: string; most(config: S["config"]): number };

  readonly notation: Notation<S>;
  /** The transcript's lines for the step from `before` to `after`, or for the start when `before` is `null`. */
  narrate(match: Match<S>, before: S["state"] | null, after: S["state"]): readonly string[];

  /** `null` where no kernel fits, and the rules are to play. */
  kernel?(field: Field<S>): Kernel | null;
  readonly census?: Census<S>;
  /** For a game of dealt items: item patches, effects, exact mode and item tuning. */
  readonly lab?: Lab<S>;
}

/** A move that the rules refuse. The message says why. */
export class IllegalMove extends Error {}

/** The notation of a game where one seat moves at a time: an entry is a move. */
export function oneMoveAnEntry<S extends Shape & { entry: S["move"] }>(): Notation<S> {
  return {
    read: (entry) => ({ moves: [entry], times: 1 }),
    append: (entries, [move]) => void entries.push(move as S["entry"]),
  };
}

/** The outcome where the seats in `first` share the point. */
export function outcomeOf(first: readonly Seat[], scores: readonly number[], reason: string): Outcome {
  return {
    winner: first.length === 1 ? first[0] : null,
    scores,
    shares: scores.map((_, seat) => (first.includes(seat) ? 1 / first.length : 0)),
    reason,
  };
}
