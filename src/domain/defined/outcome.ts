/** Checks a game's outcomes, and reads them without allocating. */
import { LOSS_FOR_ALL, type Outcome, type Seat, TIMEOUT } from "../core/outcome.ts";
import { firstSeatsOf, reasonOf, verdictOf } from "../core/scoresheet.ts";
import { isCooperative, rivalsOf, type Sides, setOf, sharersOf, sidesAt } from "../core/sides.ts";
import { unknownName } from "../core/suggest.ts";
import { expectedBut } from "./shown.ts";
import type { GameOutcome } from "./types.ts";

/** An enum, so that a bundler writes the number into the code. */
enum Bound {
  /** Of scores and metrics. Within it, hundredths and millionths are exact. */
  size = 1e9,
}

/** What is wrong with a value that a game returned. The caller knows the function and the round. */
export class WrongResult extends Error {}

export function wrong(wanted: string, got: unknown): never {
  throw new WrongResult(expectedBut(wanted, got));
}

export function isSeat(value: unknown, seats: number): value is number {
  return typeof value === "number" && (value | 0) === value && value >= 0 && value < seats;
}

function isInBounds(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) <= Bound.size;
}

function isBySeat(values: unknown, seats: number): boolean {
  if (!Array.isArray(values) || values.length !== seats) return false;
  for (let seat = 0; seat < seats; seat++) if (!isInBounds(values[seat])) return false;
  return true;
}

function sharedBy(winner: unknown, seats: number): number {
  if (!Array.isArray(winner) || !winner.every((seat) => isSeat(seat, seats))) {
    wrong(`\`winner\` to be a seat from 0 to ${seats - 1}, a list of seats, or null for a draw`, winner);
  }
  return setOf(winner);
}

export function checkedValues(values: unknown, seats: number): readonly number[] {
  const isSound = Array.isArray(values) && values.length === seats && values.every(Number.isFinite);
  return isSound ? values : wrong(`a finite number for each of ${seats} seats, or one for \`context.seat\``, values);
}

function checkMetrics(metrics: GameOutcome["metrics"], seats: number): void {
  if (typeof metrics !== "object" || Array.isArray(metrics)) wrong("`metrics` to be numbers by name", metrics);
  for (const name in metrics) {
    if (isInBounds(metrics[name]) || isBySeat(metrics[name], seats)) continue;
    wrong(`\`metrics.${name}\` to be a finite number within ±10⁹, or one for each of ${seats} seats`, metrics[name]);
  }
}

function checkUsed(used: unknown, seats: number, items: number): void {
  const isHand = (hand: unknown): boolean => Array.isArray(hand) && hand.every((item) => isSeat(item, items));
  if (Array.isArray(used) && used.length === seats && used.every(isHand)) return;
  wrong(`\`used\` to have a list for each of ${seats} seats, of indexes into the ${items} of config.items`, used);
}

const OUTCOME_FIELDS = ["winner", "scores", "reason", "metrics", "used"];

/** A misspelt field would otherwise be passed over in silence. */
export function checkFieldNames(outcome: object): void {
  const stray = Object.keys(outcome).find((field) => !OUTCOME_FIELDS.includes(field));
  if (stray) throw new WrongResult(unknownName("field of an outcome", stray, OUTCOME_FIELDS));
}

/** What follows from a game's sides at one size of table. */
interface Table {
  readonly sides: number;
  /** By seat. */
  readonly rivals: readonly number[];
  /** By set of winners: the same with their teammates. */
  readonly withTeams: Uint8Array;
  /** The first seats of a draw. Where there are no known rivals to share with, that is nobody. */
  readonly drawn: number;
}

function tableOf(game: Sides, seats: number): Table {
  const sides = sidesAt(game, seats).map(setOf);
  const withTeams = (winners: number): number => sides.reduce((all, side) => (side & winners ? all | side : all), 0);
  return {
    sides: sides.length,
    rivals: Array.from({ length: seats }, (_, seat) => rivalsOf(game, seats, seat)),
    withTeams: Uint8Array.from({ length: 1 << seats }, (_, winners) => withTeams(winners)),
    drawn: isCooperative(game, seats) || game.teams === "dealt" ? 0 : (1 << seats) - 1,
  };
}

/** Made once for a game. */
export class OutcomeReader {
  private readonly win: number;
  private readonly draw: number;
  private readonly loss: number;
  /** By number of seats. */
  private readonly tables: readonly Table[];
  /** By set of first seats: the share of the point that each of them takes. */
  private readonly shares: Float64Array;

  constructor(
    private readonly endings: readonly string[],
    game: Sides,
    seats: readonly number[],
  ) {
    const most = Math.max(...seats);
    this.tables = Array.from({ length: most + 1 }, (_, count) => tableOf(game, count));
    this.shares = Float64Array.from({ length: 1 << most }, (_, first) =>
      first === 0 ? 0 : 1 / sharersOf(game, first),
    );
    this.win = endings.indexOf("win");
    this.draw = endings.indexOf("draw");
    this.loss = endings.includes(LOSS_FOR_ALL) ? endings.indexOf(LOSS_FOR_ALL) : this.draw;
  }

  sides(seats: number): number {
    return this.tables[seats].sides;
  }

  /** By seat, the set of its rivals. */
  rivals(seats: number): readonly number[] {
    return this.tables[seats].rivals;
  }

  shareOf(first: number, seat: Seat): number {
    return ((first >> seat) & 1) * this.shares[first];
  }

  /** Throws `WrongResult` unless all of the outcome is sound, in a game that sees this many `items`. */
  verdict(outcome: GameOutcome, seats: number, items: number): number {
    if (typeof outcome !== "object" || outcome === null || outcome instanceof Promise) {
      wrong("an outcome such as { winner: 0 }", outcome);
    }
    const { winner, scores, reason, metrics, used } = outcome;
    const { withTeams, drawn } = this.tables[seats];
    const first = winner === null ? drawn : withTeams[isSeat(winner, seats) ? 1 << winner : sharedBy(winner, seats)];
    const usual = first === 0 ? this.loss : first === drawn ? this.draw : this.win;
    const ending =
      reason === undefined || (reason === LOSS_FOR_ALL && first === 0) ? usual : this.endings.indexOf(reason);
    if (ending < 0) this.refuseReason(reason);
    if (reason === "win" && first === 0) wrong('a `winner`, since the reason is "win"', winner);
    if (reason === TIMEOUT && first !== drawn) {
      throw new WrongResult(
        'A "timeout" has no winner, so its `winner` must be null. For a win on time, add another name to `endings`.',
      );
    }
    if (scores !== undefined && !isBySeat(scores, seats)) {
      wrong(`\`scores\` to have a finite number within ±10⁹ for each of ${seats} seats`, scores);
    }
    if (metrics !== undefined) checkMetrics(metrics, seats);
    if (used !== undefined) checkUsed(used, seats, items);
    return verdictOf(first, ending);
  }

  private refuseReason(reason: unknown): never {
    if (reason === undefined) wrong("a `reason`, since the game names its own `endings`", reason);
    throw new WrongResult(unknownName("ending", String(reason), this.endings));
  }

  timeout(seats: number): number {
    return verdictOf(this.tables[seats].drawn, this.endings.indexOf(TIMEOUT));
  }

  /** The engine's own timeout has no outcome. `indexes` has the request's index of each item that the game sees. */
  full(verdict: number, outcome: GameOutcome | null, seats: number, indexes: readonly number[]): Outcome {
    const shares: number[] = [];
    const first = firstSeatsOf(verdict);
    for (let seat = 0; seat < seats; seat++) shares.push(this.shareOf(first, seat));
    const full: { -readonly [Key in keyof Outcome]: Outcome[Key] } = {
      winner: first !== 0 && (first & (first - 1)) === 0 ? shares.indexOf(1) : null,
      scores: outcome?.scores ?? shares,
      shares,
      reason: reasonOf(verdict, this.endings),
    };
    if (outcome?.metrics) full.metrics = outcome.metrics;
    if (outcome?.used) full.used = outcome.used.map((hand) => hand.map((item) => indexes[item]));
    return full;
  }
}
