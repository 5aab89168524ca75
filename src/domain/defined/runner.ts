/** Every call of a user's code goes through here. Nothing that it returns is trusted. */
import { GameError } from "../core/errors.ts";
import type { Player } from "../core/game.ts";
import { indexOfJson } from "../core/json.ts";
import type { Outcome, Seat } from "../core/outcome.ts";
import { mix, Purpose, type SeedKey, Stream } from "../core/random.ts";
import { type Ambience, within } from "./ambient.ts";
import { audited } from "./audit.ts";
import type { Program } from "./definition.ts";
import { checkedValues, checkFieldNames, isSeat, type OutcomeReader, WrongResult, wrong } from "./outcome.ts";
import { createRandom, NO_RANDOM } from "./random.ts";
import { expectedBut, shown, shownThrow } from "./shown.ts";
import type { GameOutcome, PlayContext, Rules, Simulation } from "./types.ts";
import { rulesUnder, variationOf } from "./variation.ts";
import { visibleConfig } from "./visible.ts";

type ReusedContext = { -readonly [Key in keyof PlayContext]: PlayContext[Key] };

type UserFunction<Result> = (...inputs: never[]) => Result;

/** An enum, so that a bundler writes the numbers into the code. */
enum Reads {
  none = 0,
  /** Marks the count of a function that may use chance. */
  withChance = 0x20000000,
}

/** Where a bot has to choose. */
export interface Turn {
  readonly state: unknown;
  readonly steps: number;
  readonly seat: Seat;
  readonly moves: readonly unknown[];
}

/** In place of a verdict. */
export const GOES_ON = -1;

/** The start of the year 2000. */
const EPOCH = 946_684_800_000;

function ignore(): void {}

function checkedState(state: unknown): unknown {
  return state === undefined || state instanceof Promise ? wrong("a state", state) : state;
}

/**
 * Each method calls the user's function in two places, plainly and for an audit. With one place, which sees two
 * callees, the compiler could no longer inline the user's code.
 */
export class Runner implements Ambience {
  /** The functions that may use chance draw from here, so the caller opens it first. */
  readonly stream = new Stream();
  readonly outcomes: OutcomeReader;
  readonly count = { draws: 0, shuffles: 0 };
  readonly maxSteps: number;
  readonly choosesByLot: boolean;
  seats = 0;
  isAuditing = false;
  /** What the game gave for the last verdict, or `null` if that was the engine's timeout. */
  outcome: GameOutcome | null = null;
  private round = 0;
  /** How often the call in hand has read `Math.random` or the clock. */
  private reads: number = Reads.none;
  private readonly rules: Rules;
  private readonly indexes: readonly number[];
  private readonly withChance: ReusedContext;
  private readonly withoutChance: ReusedContext;

  constructor(
    readonly program: Program,
    requested: object,
  ) {
    const visible = visibleConfig(requested);
    const { config, indexes } = visible;
    const variation = variationOf(requested);
    this.choosesByLot = variation.choosesByLot ?? false;
    this.rules = rulesUnder(program.rules, requested);
    this.maxSteps = program.maxSteps;
    this.outcomes = program.outcomes;
    this.indexes = indexes;
    this.withChance = {
      config,
      players: [],
      seat: 0,
      random: createRandom(this.stream, visible, this.count, variation),
      log: ignore,
    };
    this.withoutChance = { config, players: [], seat: 0, random: NO_RANDOM, log: ignore };
  }

  begin(key: SeedKey, round: number, players: readonly Player[], isAuditing = false): void {
    this.stream.enter(key, round);
    this.round = round;
    this.seats = players.length;
    this.isAuditing = isAuditing;
    this.withChance.players = this.withoutChance.players = players;
  }

  /** It grows whenever chance has a part in a call. */
  get chance(): number {
    return this.count.draws - (this.program.adapter?.idleDraws ?? 0);
  }

  /** A function that may not use chance gets the same numbers in every call, and leaves the stream as it was. */
  random(): number {
    return this.reads >= Reads.withChance ? this.withChance.random.next() : (mix(++this.reads, 1) >>> 0) / 0x100000000;
  }

  /** Each reading is a millisecond later, so that a loop that waits for the clock ends. */
  now(): number {
    return EPOCH + (this.reads++ % Reads.withChance);
  }

  /** Lays an error at the door of one of the game's functions. */
  blame(member: string, error: unknown): GameError {
    if (error instanceof GameError) return error;
    const { name } = this.program;
    if (error instanceof WrongResult) return new GameError(name, member, this.round, error.message, error.cause);
    return new GameError(name, member, this.round, `It threw ${shownThrow(error)}`, error);
  }

  private audit<Result>(run: UserFunction<Result>, context: ReusedContext, ...inputs: unknown[]): Result {
    const { reads } = this;
    const afresh = (...given: never[]): Result => {
      this.reads = reads;
      return run.apply(this.rules, given);
    };
    return audited(afresh, inputs, context, this.stream);
  }

  private verdictOf(outcome: GameOutcome): number {
    if (this.isAuditing && typeof outcome === "object" && outcome !== null) checkFieldNames(outcome);
    this.outcome = outcome;
    return this.outcomes.verdict(outcome, this.seats, this.indexes.length);
  }

  /** The engine's form of the outcome that had the last verdict. */
  fullOutcome(verdict: number): Outcome {
    return this.outcomes.full(verdict, this.outcome, this.seats, this.indexes);
  }

  /** Plays a simulation, and gives its verdict. */
  play(): number {
    const context = this.withChance;
    const play = this.program.play as Simulation["play"];
    this.reads = Reads.withChance;
    this.stream.open(Purpose.deal, 0);
    try {
      return this.verdictOf(this.isAuditing ? this.audit(play, context) : play(context));
    } catch (error) {
      throw this.blame("play", error);
    }
  }

  /** As `play`, with the lines that it logs. An audit plays twice, and so logs each line twice. */
  playAloud(): { verdict: number; lines: string[] } {
    const lines: string[] = [];
    this.withChance.log = (line) => void lines.push(String(line));
    const verdict = this.play();
    return { verdict, lines: this.isAuditing ? lines.slice(0, lines.length / 2) : lines };
  }

  /** Runs an adapter's own trial of the start, with chance as the start has it. */
  asStart<Result>(run: (context: PlayContext) => Result): Result {
    this.reads = Reads.withChance;
    this.stream.open(Purpose.deal, 0);
    try {
      return within(this, () => run(this.withChance));
    } catch (error) {
      throw this.blame("start", error);
    }
  }

  start(): unknown {
    const { rules, withChance: context } = this;
    context.seat = 0;
    this.reads = Reads.withChance;
    this.stream.open(Purpose.deal, 0);
    try {
      return checkedState(this.isAuditing ? this.audit(rules.start, context) : rules.start(context));
    } catch (error) {
      throw this.blame("start", error);
    }
  }

  /** The verdict of a battle that is over after `steps` moves, the last by `last`. It is `GOES_ON` while the battle goes on. */
  verdict(state: unknown, steps: number, last: Seat): number {
    const { rules, withoutChance: context } = this;
    context.seat = last;
    this.reads = Reads.none;
    try {
      const outcome = this.isAuditing ? this.audit(rules.outcome, context, state) : rules.outcome(state, context);
      if (outcome !== null && outcome !== undefined) return this.verdictOf(outcome);
    } catch (error) {
      throw this.blame("outcome", error);
    }
    if (steps < this.maxSteps) return GOES_ON;
    this.outcome = null;
    return this.outcomes.timeout(this.seats);
  }

  toMove(state: unknown, steps: number, last: Seat): Seat {
    const { rules, seats, withoutChance: context } = this;
    if (rules.toMove === undefined) return steps === 0 || last + 1 === seats ? 0 : last + 1;
    context.seat = last;
    this.reads = Reads.none;
    try {
      const seat = this.isAuditing ? this.audit(rules.toMove, context, state) : rules.toMove(state, context);
      return isSeat(seat, seats) ? seat : wrong(`a seat from 0 to ${seats - 1}`, seat);
    } catch (error) {
      throw this.blame("toMove", error);
    }
  }

  legal(state: unknown, seat: Seat): readonly unknown[] {
    const { rules, withoutChance: context } = this;
    context.seat = seat;
    this.reads = Reads.none;
    try {
      const moves = this.isAuditing ? this.audit(rules.legal, context, state) : rules.legal(state, context);
      return Array.isArray(moves) && moves.length > 0 ? moves : refuseMoves(this.program, moves, state, seat);
    } catch (error) {
      throw this.blame("legal", error);
    }
  }

  step(state: unknown, move: unknown, seat: Seat): unknown {
    const { rules, withChance: context } = this;
    context.seat = seat;
    this.reads = Reads.withChance;
    try {
      return checkedState(
        this.isAuditing ? this.audit(rules.step, context, state, move) : rules.step(state, move, context),
      );
    } catch (error) {
      throw this.blame("step", error);
    }
  }

  /** A state that the seat cannot tell from this one, in which it has these `moves` if it is to move. */
  resample(state: unknown, seat: Seat, moves?: readonly unknown[]): unknown {
    const { rules, withChance: context } = this;
    if (rules.resample === undefined) return state;
    context.seat = seat;
    this.reads = Reads.withChance;
    try {
      if (!this.isAuditing) return checkedState(rules.resample(state, context));
      const sample = checkedState(this.audit(rules.resample, context, state));
      if (!moves) return sample;
      const open = this.legal(sample, seat);
      if (open.length === moves.length && open.every((move) => isAmong(moves, move))) return sample;
      throw new WrongResult(`It changed the legal moves of seat ${seat}, which could thus tell the two states apart.`);
    } catch (error) {
      throw this.blame("resample", error);
    }
  }

  /** For a game that has a `view`. */
  view(state: unknown, seat: Seat): unknown {
    const { rules, withoutChance: context } = this;
    const view = rules.view as NonNullable<Rules["view"]>;
    context.seat = seat;
    this.reads = Reads.none;
    try {
      return checkedState(this.isAuditing ? this.audit(view, context, state) : view.call(rules, state, context));
    } catch (error) {
      throw this.blame("view", error);
    }
  }

  /** The move of one of the game's own bots. It gets a copy of the moves, which it is free to sort. */
  ownBot(name: string, seen: unknown, seat: Seat, moves: readonly unknown[]): unknown {
    const { withChance: context } = this;
    const bot = (this.rules.bots as NonNullable<Rules["bots"]>)[name];
    context.seat = seat;
    this.reads = Reads.withChance;
    try {
      const move = this.isAuditing
        ? this.audit((given: unknown, as: PlayContext) => bot(given, moves.slice(), as), context, seen)
        : bot(seen, moves.slice(), context);
      return isAmong(moves, move) ? move : refuseMove(move, moves);
    } catch (error) {
      throw this.blame(`bots.${name}`, error);
    }
  }

  private valueFor(state: unknown, seat: Seat): unknown {
    const { rules, withoutChance: context } = this;
    const evaluate = rules.evaluate as NonNullable<Rules["evaluate"]>;
    context.seat = seat;
    this.reads = Reads.none;
    return this.isAuditing ? this.audit(evaluate, context, state) : evaluate.call(rules, state, context);
  }

  /** By seat, for a game that has an `evaluate`. */
  evaluate(state: unknown): readonly number[] {
    try {
      const first = this.valueFor(state, 0);
      if (typeof first !== "number") return checkedValues(first, this.seats);
      const values: unknown[] = [first];
      while (values.length < this.seats) values.push(this.valueFor(state, values.length));
      return checkedValues(values, this.seats);
    } catch (error) {
      throw this.blame("evaluate", error);
    }
  }

  /** For a game that has a `moveName`. */
  moveName(move: unknown, seat: Seat): string {
    const { rules, withoutChance: context } = this;
    context.seat = seat;
    this.reads = Reads.none;
    try {
      const name = rules.moveName?.(move, context);
      return typeof name === "string" ? name : wrong("text", name);
    } catch (error) {
      throw this.blame("moveName", error);
    }
  }

  /** `null` where the game has no `narrate`. */
  narrate(state: unknown, move: unknown, seat: Seat): readonly string[] | null {
    const { rules, withoutChance: context } = this;
    if (rules.narrate === undefined) return null;
    context.seat = seat;
    this.reads = Reads.none;
    try {
      const told = this.isAuditing
        ? this.audit(rules.narrate, context, state, move)
        : rules.narrate(state, move, context);
      const lines = [told].flat();
      return lines.every((line) => typeof line === "string") ? lines : wrong("text, or a list of lines", told);
    } catch (error) {
      throw this.blame("narrate", error);
    }
  }
}

function isAmong(moves: readonly unknown[], move: unknown): boolean {
  return !(move instanceof Promise) && indexOfJson(moves, move) >= 0;
}

function refuseMoves({ adapter }: Program, moves: unknown, state: unknown, seat: Seat): never {
  if (!Array.isArray(moves)) wrong("a list of moves", moves);
  const advice = adapter?.whyStuck(state) ?? "End it in `outcome`, or offer a pass.";
  throw new WrongResult(
    `Seat ${seat} has no legal move, and the battle is not over. ${advice} The state is ${shown(state)}`,
    { cause: { state } },
  );
}

function refuseMove(move: unknown, moves: readonly unknown[]): never {
  throw new WrongResult(`It chose an illegal move. ${expectedBut(`one of ${shown(moves)}`, move)}`);
}
