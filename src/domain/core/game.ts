/** The Game contract: all that the engine, the lab and the adapters know about a game. */

import type * as v from "valibot";
import type { AccumulatorFactory } from "./accumulator.ts";
import type { Field, FieldValue, GameFields } from "./fields.ts";
import type { EffectLog } from "./items.ts";
import type { TeamList } from "./ledger.ts";
import type { Named } from "./lists.ts";
import type { Outfitter } from "./loadouts.ts";
import type { Metric } from "./metrics.ts";
import type { Outcome, Seat } from "./outcome.ts";
import type { RoundKey, SeedKey, Stream } from "./random.ts";
import type { Scoresheet, Summary } from "./scoresheet.ts";
import type { Sides } from "./sides.ts";

export interface Player {
  readonly id?: string;
  readonly name: string;
  /** `null` seats a person. */
  readonly bot: string | null;
  /** For an opponent: stats that the players have against it. A game is handed its players with these in place. */
  readonly playersAt?: Readonly<Record<string, FieldValue>>;
  /** For an opponent: what the request lacks of the real fight. See lab/incomplete.ts. */
  readonly incomplete?: readonly string[];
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
  readonly opponents?: readonly S["player"][];
  readonly config: S["config"];
}

/** What stays the same through one battle. `players` are by seat. */
export interface BattleContext<S extends GameTypes = GameTypes> extends RoundKey {
  readonly config: S["config"];
  readonly players: readonly S["player"][];
  /** Whether seat 1 is one of a gauntlet's opponents. */
  readonly hasOpponent?: boolean;
}

/** What stays the same through one tournament. */
export interface TournamentSetup<S extends GameTypes = GameTypes> {
  readonly key: SeedKey;
  readonly config: S["config"];
  readonly entrants: readonly S["player"][];
  readonly seats: number;
  /** In a gauntlet: how many of the last entrants are opponents, who always take seat 1. */
  readonly opponents?: number;
  /** Whether the players have the opponents' `playersAt` already. See engine/staging.ts. */
  readonly isStaged?: boolean;
}

/** A bot remembers nothing, so supplied and computed moves lead to the same future. Its choices are frozen. */
export interface Bot<S extends GameTypes = GameTypes> {
  readonly about: string;
  /** It plays better with more of the player's `playouts`. */
  readonly isSearch?: boolean;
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
  /** Of the last call of `play`. */
  summary?(): Summary | null;
  /** Plays battle `i` in round `firstRound + i * stride`, at table `i`. For a kernel that is slow one battle at a time. */
  playEach?(firstRound: number, stride: number, battles: number, seatings: Int32Array, sheet: Scoresheet): void;
  /** Counts whole round-robin rounds with these seatings by a short cut. `null` where it has none that pays. */
  roundRobin?(seatings: Int32Array): AccumulatorFactory | null;
}

/** What it costs to play some entrants under some config, counted in classic gear battles. See work.ts. */
export interface Price<S extends GameTypes = GameTypes> {
  /** What comes before the first battle, such as a pilot and the building of a kernel. */
  readonly setUp?: number;
  /** The pilot's part of that, which a version that is played without being priced does not take. */
  readonly pilot?: number;
  /** The mean cost of a tournament's battle. */
  readonly battle: number;
  /** By entrant: what it adds to a battle for each seat that it takes, as a bot that searches does. */
  readonly bySeat?: readonly number[];
  /** A whole round of a round robin or a gauntlet, where its battles share work. */
  readonly round?: number;
  /** At most, one battle on the readable rules with its transcript. The entrants are by seat, and `moves` are supplied. */
  alone(moves: readonly S["entry"][]): number;
}

/** How steps are written in a document's `moves`. */
export interface Notation<S extends GameTypes = GameTypes> {
  read(entry: S["entry"]): { readonly moves: readonly S["move"][]; readonly times: number };
  append(entries: S["entry"][], moves: readonly S["move"][]): void;
}

/** A game's own way to measure what its items are worth. */
export interface Effects<S extends GameTypes> {
  /** What measuring one round costs. */
  work(setup: TournamentSetup<S>): number;
  /** Gives a function that measures the items of some rounds. `seatings` has one table for each round. */
  measurer(
    setup: TournamentSetup<S>,
  ): (firstRound: number, rounds: number, seatings: Int32Array, log: EffectLog) => void;
}

/** How a round is played with an item and without it, for a game in which a plain ban could mislead. */
export interface Comparison<S extends GameTypes> {
  /** Takes the place of the setup's config in both battles. */
  readonly config: S["config"];
  /** What it cost to learn how the game deals. */
  readonly setUp: number;
  /** About how many battles it takes to measure one item. */
  readonly replays: number;
  /** The battle to play in place of this one, whose config bans an item of the seat's `hand`. */
  banned(context: BattleContext<S>, item: number, seat: Seat, hand: readonly number[]): BattleContext<S>;
  /** For an item that every seat had: the battle in which this seat alone cannot take it, if there is one. */
  denied(context: BattleContext<S>, item: number, seat: Seat): BattleContext<S> | null;
}

/** What a person may know of an unfinished battle, in a game that hides something. Each entry is one move. */
export interface Secrecy<S extends GameTypes> {
  view(context: BattleContext<S>, state: S["state"], viewer: Seat): unknown;
  /** A step's lines and its entry, as the viewer sees them. The entry of a move that it cannot see only stands for it. */
  witness(
    context: BattleContext<S>,
    before: S["state"],
    after: S["state"],
    viewer: Seat,
  ): { readonly lines: readonly string[]; readonly entry: S["entry"] };
  /** The move that a supplied entry stands for, which is mostly the entry itself. */
  reveal(context: BattleContext<S>, state: S["state"], entry: S["entry"]): S["entry"];
}

export interface ItemEdit {
  readonly item: number;
  readonly stat: string;
  readonly value: number;
}

/** Rough and quick. Each edit is tried alone, on about `deals` deals that have its item. */
export interface Forecasts<S extends GameTypes> {
  work(setup: TournamentSetup<S>, edits: readonly ItemEdit[], deals: number): number;
  /** By edit: what it adds to seat 0's score, going by the rounds from `from` on. */
  of(setup: TournamentSetup<S>, edits: readonly ItemEdit[], from: number, deals: number): number[];
}

/** Chances in parts of `CERTAIN`. Each deal adds exactly `CERTAIN` to each table. */
export interface Odds {
  /** By table, then by place in `Exact.verdicts`. */
  readonly tables: Float64Array;
  readonly itemCounts: Float64Array;
}

export interface Solver {
  /** Solves `count` deals, from number `first` on. */
  solve(first: number, count: number): void;
  /** The odds of all that was solved since the last call. */
  collect(): Odds;
}

/** For a game of two seats whose battles all have the same length. */
export interface Exact<S extends GameTypes> {
  /** The verdicts that a battle can have. */
  readonly verdicts: readonly number[];
  /** How many deals there are, all equally likely. */
  deals(config: S["config"]): bigint;
  /** What solving one deal costs. */
  work(setup: TournamentSetup<S>): number;
  solver(setup: TournamentSetup<S>, seatings: Int32Array): Solver;
}

/** Options that may even out the seats, and what they do in words. */
export interface Remedy {
  readonly about: string;
  readonly config: Record<string, unknown>;
}

export interface Remedies {
  /** Each is tried as it is. */
  readonly switches: readonly Remedy[];
  /** Gives the weaker seat this many steps of help. */
  handicap(steps: number): Remedy;
}

/** How the list "items" is counted and measured, where the general ways do not suit. */
interface Items<S extends GameTypes> {
  /** By seat, the items that a finished battle's players had. By default, the outcome's `used`. */
  used?(state: S["state"]): readonly (readonly number[])[];
  /** About how many different items a battle uses, which prices the default effects. By default, all. */
  usedPerBattle?(setup: TournamentSetup<S>): number;
  /** The step that suits all the items' stats, where they share a unit. */
  statStep?(config: S["config"]): number;
  /** By default an item's effect is that of banning it, on the same deals. */
  readonly effects?: Effects<S>;
  comparison?(setup: TournamentSetup<S>): Comparison<S>;
  readonly forecasts?: Forecasts<S>;
}

/** For a game whose players are teams from its list "units", which use its list "skills". Its kernel keeps a sheet's ledger. */
interface Units<S extends GameTypes> {
  /** How many waves an opponent comes in, or 0 where it is given none. */
  waves(opponent: S["player"]): number;
  /** Whether its bot follows a script, and its members have a choice of skills that no script settles. */
  lacksScript(config: S["config"], player: S["player"]): boolean;
  /** By list: what a side loses when it alone must do without a row. */
  readonly effects: Readonly<Record<TeamList, Effects<S>>>;
}

/** What a game can do, for programs that have its description and not its code. */
export interface Abilities {
  /** Its players have choices, so a person can take a seat. */
  readonly moves: boolean;
  /** It takes `"rounds": "exact"`. */
  readonly exact: boolean;
  /** Its stats and options come from the request. */
  readonly declaresStats: boolean;
  /** One of its bots searches, so it takes `ladder`, `moves` and `drama`. */
  readonly search: boolean;
}

/** A game is written as a `GameSpec`, and `withDefaults` makes this of it. */
export interface Game<S extends GameTypes = GameTypes> extends Sides {
  readonly name: string;
  readonly title: string;
  /** The version of a user's rules. A request that names another is refused, so two versions never merge. */
  readonly revision?: string;
  /** The numbers of players that can share a battle, the default first. */
  readonly seats: readonly number[];
  /** The default entrants. A battle seats the first of them. */
  readonly roster: readonly object[];
  readonly limits: Readonly<Record<string, number>>;
  readonly abilities: Abilities;
  readonly fields: GameFields;
  /** Made from `fields` by `fieldSchemas`, with whatever else a request may hold. */
  readonly schemas: {
    /** Takes `{}`, and fills in the defaults. */
    readonly config: v.GenericSchema<unknown, S["config"]>;
    /** A player's fields beyond `id`, `name` and `bot`. */
    readonly player: v.ObjectEntries;
    /** By list: checks one row, and fills in its defaults. */
    readonly rows: Readonly<Record<string, v.GenericSchema<unknown, Named>>>;
    readonly entry: v.GenericSchema<unknown, S["entry"]>;
    /** For the API reference only. */
    readonly state: v.GenericSchema;
  };
  /** For a game whose fields come from its request: the game that this unchecked config describes. Throws `InputError`. */
  specialize?(config: unknown): Game<S>;
  /**
   * For such a game too: the config with those stats declared that its rules or `others` name and that sheets have.
   * `typeOf` gives the type of a stat's column, or `undefined` where there is none in the sheets of those `lists`.
   * `sheetRows` gives the rows of a list's sheets, with their formulas and without their stats.
   */
  declareStats?(
    config: unknown,
    others: readonly string[],
    typeOf: (name: string, field: Field, lists?: readonly string[]) => Field["type"] | undefined,
    sheetRows: (list: string) => readonly object[],
  ): unknown;
  /** For such a game too: whether no rule reads this stat, option or table. */
  ignores?(setup: TournamentSetup<S>, name: string): boolean;
  /** For a player that leaves a stat to its members, as a team does: the player with each member's value changed. */
  withMembers?(
    config: S["config"],
    player: S["player"],
    stat: string,
    change: (value: FieldValue) => FieldValue,
  ): S["player"];
  /**
   * Checks what spans several fields, and fills in the defaults that depend on the seats. The last `opponents` of the
   * players are a gauntlet's opponents. Throws `InputError`.
   */
  resolveConfig(config: S["config"], players: readonly S["player"][], seats: number, opponents: number): S["config"];

  readonly bots: Readonly<Record<string, Bot<S>>>;
  readonly defaultBot: string;
  /** What playing costs. Hosts refuse and cut up work by it. */
  price(setup: TournamentSetup<S>): Price<S>;

  start(context: BattleContext<S>): S["state"];
  /** The seats that move in the next step of an unfinished battle. None, where the step has no choice in it. */
  toMove(context: BattleContext<S>, state: S["state"]): readonly Seat[];
  legal(context: BattleContext<S>, state: S["state"], seat: Seat): readonly S["move"][];
  /** Takes one move for each seat that is to move. Throws `IllegalMove`. */
  step(context: BattleContext<S>, state: S["state"], moves: readonly S["move"][]): S["state"];
  outcome(context: BattleContext<S>, state: S["state"]): Outcome | null;
  /** By seat: how well it stands in an unfinished battle, in any unit. */
  evaluate?(context: BattleContext<S>, state: S["state"]): readonly number[];
  /** The kind of one of the seat's legal moves. By default, the text in it. */
  moveName?(context: BattleContext<S>, state: S["state"], move: S["move"], seat: Seat): string;
  /** For each of the `legal` moves, the chance that `random` plays it, where that bot does not draw them evenly. */
  chances?(legal: readonly S["move"][]): readonly number[];
  /** Every `reason` that an outcome can have; 16 at most. */
  readonly endings: readonly string[];
  /** Where a timeout is a fault of the design: the share of them above which a gate with no such band fails. */
  readonly maxTimeoutRate?: number;
  /** What a battle's length is counted in, in the plural, and the longest that one among these players can be. */
  readonly length: {
    readonly unit: string;
    most(config: S["config"], players: readonly S["player"][]): number;
    /** The length so far, where that is not the number of steps. The game must then bound its steps itself. */
    of?(state: S["state"]): number;
  };
  /** The metrics that its outcomes have. */
  metrics?(setup: TournamentSetup<S>): readonly Metric[];

  /** What a battle's result shows of the state, where that is not all of it. */
  shownState?(state: S["state"]): unknown;
  readonly secrecy?: Secrecy<S>;
  readonly notation: Notation<S>;
  /** The transcript's lines for the step from `before` to `after`, or for the start when `before` is `null`. */
  narrate(context: BattleContext<S>, before: S["state"] | null, after: S["state"]): readonly string[];

  /** `null` where no kernel fits, and the rules are to play. */
  kernel?(setup: TournamentSetup<S>): Kernel | null;
  /** Every game with the list "items" has it. */
  readonly items?: Items<S>;
  readonly units?: Units<S>;
  readonly exact?: Exact<S>;
  /** What its players choose before a battle. */
  readonly outfitter?: Outfitter<S["config"], S["player"]>;
  /** Changes of options to try when a seat is favoured. */
  remedies?(setup: TournamentSetup<S>, favoured: Seat): Remedies;
}

/** The games that a program offers. The first is the default. */
export type Games = readonly Game[];

/** How many of the entrants are not opponents. */
export function playerCount({ entrants, opponents = 0 }: Pick<TournamentSetup, "entrants" | "opponents">): number {
  return entrants.length - opponents;
}

/** A player as it is against this opponent. */
export function playerAgainst<Given extends Player>(player: Given, opponent?: Player): Given {
  return opponent?.playersAt ? { ...player, ...opponent.playersAt } : player;
}

export function searchBotOf({ bots = {} }: Partial<Pick<Game, "bots">>): string | undefined {
  return Object.keys(bots).find((name) => bots[name].isSearch);
}

/** A move that the rules refuse. The message says why. */
export class IllegalMove extends Error {}
