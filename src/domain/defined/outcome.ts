/** Checks a game's outcomes, and reads them without allocating. */
import { type Outcome, TIMEOUT } from "../core/outcome.ts";
import { endingOf, firstSeatsOf, verdictOf } from "../core/scoresheet.ts";
import { unknownName } from "../core/suggest.ts";
import { expectedBut } from "./shown.ts";
import type { GameOutcome } from "./types.ts";

/** An enum, so that a bundler writes the number into the code. */
enum Bound {
  /** Of scores and metrics. Within it, hundredths and millionths are exact. */
  size = 1e9,
}

/** By set of first seats: the share of the point that each of them takes. */
export const SHARES = Array.from({ length: 16 }, (_, first) => 1 / first.toString(2).replaceAll("0", "").length);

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
  if (!Array.isArray(winner) || winner.length === 0 || !winner.every((seat) => isSeat(seat, seats))) {
    wrong(`\`winner\` to be a seat from 0 to ${seats - 1}, a list of seats, or null for a draw`, winner);
  }
  return winner.reduce((bits, seat) => bits | (1 << seat), 0);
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

export class OutcomeReader {
  private readonly win: number;
  private readonly draw: number;

  /** `indexes` has the request's index of each item that the game sees. */
  constructor(
    private readonly endings: readonly string[],
    private readonly indexes: readonly number[],
  ) {
    this.win = endings.indexOf("win");
    this.draw = endings.indexOf("draw");
  }

  /** Throws `WrongResult` unless all of the outcome is sound. */
  verdict(outcome: GameOutcome, seats: number): number {
    if (typeof outcome !== "object" || outcome === null || outcome instanceof Promise) {
      wrong("an outcome such as { winner: 0 }", outcome);
    }
    const { winner, scores, reason, metrics, used } = outcome;
    const everyone = (1 << seats) - 1;
    const first = isSeat(winner, seats) ? 1 << winner : winner === null ? everyone : sharedBy(winner, seats);
    const ending = reason !== undefined ? this.endings.indexOf(reason) : first === everyone ? this.draw : this.win;
    if (ending < 0) this.refuseReason(reason);
    if (reason === TIMEOUT && first !== everyone) {
      throw new WrongResult(
        'A "timeout" is a draw, so its `winner` must be null. For a win on time, add another name to `endings`.',
      );
    }
    if (scores !== undefined && !isBySeat(scores, seats)) {
      wrong(`\`scores\` to have a finite number within ±10⁹ for each of ${seats} seats`, scores);
    }
    if (metrics !== undefined) checkMetrics(metrics, seats);
    if (used !== undefined) checkUsed(used, seats, this.indexes.length);
    return verdictOf(first, ending);
  }

  private refuseReason(reason: unknown): never {
    if (reason === undefined) wrong("a `reason`, since the game names its own `endings`", reason);
    throw new WrongResult(unknownName("ending", String(reason), this.endings));
  }

  timeout(seats: number): number {
    return verdictOf((1 << seats) - 1, this.endings.indexOf(TIMEOUT));
  }

  /** The engine's form of an outcome that has this verdict. The engine's own timeout has no outcome. */
  full(verdict: number, outcome: GameOutcome | null, seats: number): Outcome {
    const shares: number[] = [];
    const first = firstSeatsOf(verdict);
    for (let seat = 0; seat < seats; seat++) shares.push((first >> seat) & 1 ? SHARES[first] : 0);
    const full: { -readonly [Key in keyof Outcome]: Outcome[Key] } = {
      winner: SHARES[first] === 1 ? shares.indexOf(1) : null,
      scores: outcome?.scores ?? shares,
      shares,
      reason: this.endings[endingOf(verdict)],
    };
    if (outcome?.metrics) full.metrics = outcome.metrics;
    if (outcome?.used) full.used = outcome.used.map((hand) => hand.map((item) => this.indexes[item]));
    return full;
  }
}
