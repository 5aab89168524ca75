/** The Game contract: all that battles, tournaments and adapters know about a game. */
import type * as v from "valibot";
import type { AccumulatorFactory } from "./accumulator.ts";
import type { Lab } from "./lab.ts";
import type { Outcome, Seat } from "./outcome.ts";
import type { RoundKey, SeedKey, Stream } from "./random.ts";
import type { Scoresheet } from "./scoresheet.ts";

export interface Player {
  readonly id?: string;
  readonly name: string;
  /** `null` seats a person. */
  readonly bot: string | null;
}

/** The types that a game plays with. All of them are JSON. */
export interface GameTypes {
  config: object;
  player: Player;
  state: unknown;
  /** One seat's move in one step. */
  move: unknown;
  /** One entry of a document's `moves`. */
  entry: unknown;
}

/** What a designer can change. */
export interface Design<S extends GameTypes = GameTypes> {
  readonly players: readonly S["player"][];
  readonly config: S["config"];
}

/** What stays the same through one battle. `players` are by seat. */
export interface BattleContext<S extends GameTypes = GameTypes> extends RoundKey {
  readonly config: S["config"];
  readonly players: readonly S["player"][];
}

/** What stays the same through one tournament. */
export interface TournamentSetup<S extends GameTypes = GameTypes> {
  readonly key: SeedKey;
  readonly config: S["config"];
  readonly entrants: readonly S["player"][];
  readonly seats: number;
}

/** A bot remembers nothing, so supplied and computed moves lead to the same future. Its choices are frozen. */
export interface Bot<S extends GameTypes = GameTypes> {
  readonly about: string;
  /** `stream` is this seat's own, for this step. */
  choose(context: BattleContext<S>, state: S["state"], seat: Seat, stream: Stream): S["move"];
}

/** Plays battles without allocating, and exactly as the readable rules would. */
export interface Kernel {
  /**
   * Plays each seating in each of `rounds` rounds, and writes the battles to `sheet` in that order, from 0.
   * `seatings` holds one entrant index per seat, one seating after another.
   */
  play(firstRound: number, rounds: number, seatings: Int32Array, sheet: Scoresheet): void;
  /** Counts whole round-robin rounds with these seatings by a short cut. `null` where it has none that pays. */
  roundRobin?(seatings: Int32Array): AccumulatorFactory | null;
}

/** How steps are written in a document's `moves`. */
export interface Notation<S extends GameTypes = GameTypes> {
  read(entry: S["entry"]): { readonly moves: readonly S["move"][]; readonly times: number };
  append(entries: S["entry"][], moves: readonly S["move"][]): void;
}

/** Counters of the game's own that a tournament keeps and reports, such as how often each item was taken. */
export interface Census<S extends GameTypes = GameTypes> {
  size(config: S["config"]): number;
  count(counters: Float64Array, state: S["state"], outcome: Outcome): void;
  /** Extra fields for the tournament result. */
  report(config: S["config"], counters: readonly number[]): object;
}

export interface Game<S extends GameTypes = GameTypes> {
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
  resolveConfig(config: S["config"], players: readonly S["player"][], seats: number): S["config"];

  readonly bots: Readonly<Record<string, Bot<S>>>;
  readonly defaultBot: string;
  /** An upper estimate of what one battle costs with these moves supplied, counted in classic gear battles. */
  battleWork(setup: Design<S>, moves: readonly S["entry"][]): number;
  /** The same for a tournament's round, whose battles seat each entrant equally often. */
  roundWork(config: S["config"], entrants: readonly S["player"][], battles: number): number;

  start(context: BattleContext<S>): S["state"];
  /** The seats that move in the next step of an unfinished battle. */
  toMove(context: BattleContext<S>, state: S["state"]): readonly Seat[];
  legal(context: BattleContext<S>, state: S["state"], seat: Seat): readonly S["move"][];
  /** Takes one move for each seat that is to move. Throws `IllegalMove`. */
  step(context: BattleContext<S>, state: S["state"], moves: readonly S["move"][]): S["state"];
  outcome(context: BattleContext<S>, state: S["state"]): Outcome | null;
  /** Every `reason` that an outcome can have; 16 at most. */
  readonly endings: readonly string[];
  /** What a step is called, in the plural, and the most that a battle can take. */
  readonly length: { readonly unit: string; most(config: S["config"]): number };

  readonly notation: Notation<S>;
  /** The transcript's lines for the step from `before` to `after`, or for the start when `before` is `null`. */
  narrate(context: BattleContext<S>, before: S["state"] | null, after: S["state"]): readonly string[];

  /** `null` where no kernel fits, and the rules are to play. */
  kernel?(setup: TournamentSetup<S>): Kernel | null;
  readonly census?: Census<S>;
  /** For a game of dealt items: item patches, effects, exact mode and item tuning. */
  readonly lab?: Lab<S>;
}

/** A move that the rules refuse. The message says why. */
export class IllegalMove extends Error {}

/** The notation of a game where one seat moves at a time: an entry is a move. */
export function oneMovePerEntry<S extends GameTypes & { entry: S["move"] }>(): Notation<S> {
  return {
    read: (entry) => ({ moves: [entry], times: 1 }),
    append: (entries, [move]) => void entries.push(move as S["entry"]),
  };
}
