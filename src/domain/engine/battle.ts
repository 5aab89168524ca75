/** One battle by a game's readable rules. Nothing that the game returns is trusted. */

import { GameError, isMistake } from "../core/errors.ts";
import { type BattleContext, type Game, type GameTypes, IllegalMove } from "../core/game.ts";
import { indexOfJson } from "../core/json.ts";
import { ITEMS, rowsOf } from "../core/lists.ts";
import { LOSS_FOR_ALL, type Outcome, type Seat } from "../core/outcome.ts";
import { openStream, Purpose } from "../core/random.ts";
import { setOf, sharesOf } from "../core/sides.ts";
import { unknownName } from "../core/suggest.ts";
import { firstFew, pluralize, printable } from "../core/text.ts";
import { OverrunError } from "../core/work.ts";

const MAX_NAMED_MOVES = 3;

function outcomeFault(game: Game, { winner, scores, shares, reason }: Outcome, seats: number): string | null {
  const first = shares.flatMap((share, seat) => (share > 0 ? seat : []));
  const isLost = first.length === 0 && reason === LOSS_FOR_ALL;
  if (!isLost && !game.endings.includes(reason)) return unknownName("ending", String(reason), game.endings);
  if (scores.length !== seats || !scores.every(Number.isFinite)) {
    return `Expected a finite score for each of ${seats} seats, but got [${scores.join(", ")}].`;
  }
  const fair = sharesOf(game, setOf(first), seats);
  const isFair = shares.length === seats && fair.every((share, seat) => share === shares[seat]);
  if ((first.length === 0 && reason === "win") || !isFair) {
    return `Expected the point to go to one seat or to be shared equally, but got the shares [${shares.join(", ")}].`;
  }
  const sole = first.length === 1 ? first[0] : null;
  return winner === sole ? null : `The shares make the winner ${sole}, but it is given as ${winner}.`;
}

export class Battle<S extends GameTypes> {
  state: S["state"];
  outcome: Outcome | null;
  steps: number;
  private readonly maxLength: number;

  constructor(
    private readonly game: Game<S>,
    private readonly context: BattleContext<S>,
    /** Where to go on from, in place of the start. */
    from?: { readonly state: S["state"]; readonly steps: number },
  ) {
    this.steps = from?.steps ?? 0;
    this.maxLength = game.length.most(context.config, context.players);
    this.state = from ? from.state : this.call("start", () => game.start(context));
    this.outcome = this.checkedOutcome();
  }

  get length(): number {
    return this.game.length.of?.(this.state) ?? this.steps;
  }

  /** Runs one of the game's functions, and lays whatever it throws by mistake at the game's door. */
  call<Result>(member: string, run: () => Result): Result {
    try {
      return run();
    } catch (error) {
      if (isMistake(error) || error instanceof IllegalMove || error instanceof OverrunError) throw error;
      return this.fail(member, `It threw ${printable(String(error))}`, error);
    }
  }

  private fail(member: string, detail: string, cause?: unknown): never {
    throw new GameError(this.game.name, member, this.context.round, detail, cause);
  }

  private checkedOutcome(): Outcome | null {
    const { game, context, maxLength } = this;
    const outcome = this.call("outcome", () => game.outcome(context, this.state));
    const fault = outcome && this.call("outcome", () => outcomeFault(game, outcome, context.players.length));
    if (fault) this.fail("outcome", fault);
    // A unit that takes several steps counts from its first.
    if (outcome || (game.length.of ? this.length <= maxLength : this.steps < maxLength)) return outcome;
    return this.fail("outcome", `The battle is unfinished after its longest length, ${maxLength} ${game.length.unit}.`);
  }

  toMove(): readonly Seat[] {
    return this.call("toMove", () => this.game.toMove(this.context, this.state));
  }

  legal(seat: Seat): readonly S["move"][] {
    const moves = this.call("legal", () => this.game.legal(this.context, this.state, seat));
    return moves.length > 0 ? moves : this.fail("legal", `Seat ${seat} has no legal move, and the battle is not over.`);
  }

  private isLegal(seat: Seat, move: S["move"]): boolean {
    return indexOfJson(this.legal(seat), move) >= 0;
  }

  /** What the bots play at this step, or `null` when a person is to move. */
  botMoves(): S["move"][] | null {
    const { game, context, state, steps } = this;
    const moves: S["move"][] = [];
    for (const seat of this.toMove()) {
      const { bot } = context.players[seat];
      if (bot === null) return null;
      const stream = openStream(context, Purpose.bot + seat, steps);
      const move = this.call(`bots.${bot}`, () => game.bots[bot].choose(context, state, seat, stream));
      if (!this.isLegal(seat, move)) this.fail(`bots.${bot}`, `It chose the illegal move ${moveText(move)}.`);
      moves.push(move);
    }
    return moves;
  }

  /** Plays the moves of `botMoves`. */
  play(moves: readonly S["move"][]): void {
    this.state = this.call("step", () => this.game.step(this.context, this.state, moves));
    this.steps++;
    this.outcome = this.checkedOutcome();
  }

  /** Plays moves from a request. Throws `IllegalMove`, in the game's own words where it has some. */
  playSupplied(moves: readonly S["move"][]): void {
    if (this.outcome) throw new IllegalMove("The game is over, so no move can follow.");
    const seats = this.toMove();
    if (seats.length !== moves.length)
      throw new IllegalMove(`Expected ${pluralize(seats.length, "move")} in this step.`);
    const illegal = seats.findIndex((seat, index) => !this.isLegal(seat, moves[index]));
    if (illegal < 0) {
      this.play(moves);
      return;
    }
    try {
      this.game.step(this.context, this.state, moves);
    } catch (error) {
      if (error instanceof IllegalMove) throw error;
    }
    const legal = this.legal(seats[illegal]).map(moveText);
    throw new IllegalMove(`Expected ${firstFew(legal, MAX_NAMED_MOVES, "or")}, but got ${moveText(moves[illegal])}.`);
  }
}

function moveText(move: unknown): string {
  return printable(String(JSON.stringify(move)).slice(0, 100));
}

interface Finish {
  readonly outcome: Outcome;
  readonly length: number;
  /** By seat, the items that it had. */
  readonly used: readonly (readonly number[])[];
}

/** Plays a battle between bots, with no transcript. */
export function playOut<S extends GameTypes>(game: Game<S>, context: BattleContext<S>): Finish {
  const battle = new Battle(game, context);
  while (!battle.outcome) {
    const moves = battle.botMoves();
    if (!moves) throw new Error("A person cannot be played out.");
    battle.play(moves);
  }
  const { state, outcome, length } = battle;
  const used = game.items?.used?.(state) ?? outcome.used ?? [];
  const items = rowsOf(context, ITEMS);
  if (used.length > context.players.length || !used.every((had) => had.every((item) => items[item]))) {
    throw new GameError(game.name, "outcome", context.round, "Expected `used` to list indexes of items, by seat.");
  }
  return { outcome, length, used };
}
