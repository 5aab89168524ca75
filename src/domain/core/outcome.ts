/** How a battle ends. */

import type { Outcome } from "./outcome-schema.ts";

export type { Outcome };

/** Seats count from 0. The game's rules say which of them moves first. */
export type Seat = number;

/** The ending that reports count apart from draws. */
export const TIMEOUT = "timeout";

/** The ending of a battle that nobody wins. */
export const LOSS_FOR_ALL = "loss";

/** The outcome where the seats in `first` share the point. */
export function outcomeOf(first: readonly Seat[], scores: readonly number[], reason: string): Outcome {
  return {
    winner: first.length === 1 ? first[0] : null,
    scores,
    shares: scores.map((_, seat) => (first.includes(seat) ? 1 / first.length : 0)),
    reason,
  };
}
