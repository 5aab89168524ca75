/** The optional part of the Game contract: what the balance lab needs to know about a game of dealt items. */

import type { Patch } from "../lab/request.ts";
import type { Suggestion } from "../lab/result.ts";
import type { Knob } from "../lab/tuning/parameters.ts";
import type { GameTypes, TournamentSetup } from "./game.ts";
import type { Seat } from "./outcome.ts";

interface LabItem {
  readonly id?: string;
  readonly name: string;
  readonly slot: string;
}

export interface EffectLog {
  /** What having the item added for its taker: halves of a point, and hundredths of margin. */
  add(item: number, halves: number, margin: number): void;
}

export interface Effects<S extends GameTypes> {
  /** What measuring one round costs. */
  work(setup: TournamentSetup<S>): number;
  /** Gives a function that measures every item of a round's deal, between two entrants by seat. */
  meter(setup: TournamentSetup<S>): (round: number, first: number, second: number, log: EffectLog) => void;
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
  readonly census: Float64Array;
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
export type Remedy = Pick<Suggestion, "about" | "config">;

export interface Remedies {
  /** Each is tried as it is. */
  readonly switches: readonly Remedy[];
  /** Gives the weaker seat this many steps of help. */
  handicap(steps: number): Remedy;
}

export interface Lab<S extends GameTypes = GameTypes> {
  /** A banned item is left as `null`, so that the others keep their indexes. */
  items(config: S["config"]): readonly (LabItem | null)[];
  /** Makes a patch's `edit`, `ban` and `add`. Throws `InputError`. */
  amend(config: S["config"], patch: Patch): S["config"];
  /** The numbers in the config that a tuning can turn, where they are not plain options. */
  knobs(config: S["config"]): Knob[];
  remedies(config: S["config"], favoured: Seat): Remedies;
  readonly effects: Effects<S>;
  readonly forecasts: Forecasts<S>;
  readonly exact: Exact<S>;
}
