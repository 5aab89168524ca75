/** How a battle ends. */

import * as v from "valibot";
import { about, type Checked, optional } from "./schema.ts";

/** Seats count from 0. The game's rules say which of them moves first. */
export type Seat = number;

export const outcomeSchema = v.object({
  winner: about("A seat, or `null` where the point is shared.", v.nullable(v.number())),
  scores: about("By seat, in the game's own terms.", v.array(v.number())),
  shares: about(
    "By seat, the part of the one point that its team takes. Where everyone loses, nobody has any.",
    v.array(v.number()),
  ),
  reason: v.string(),
  metrics: optional(
    "The game's own figures, each for the battle or by seat. Only a timeout may lack them.",
    v.record(v.string(), v.union([v.number(), v.array(v.number())])),
  ),
  used: optional("By seat, the items that it had, as indexes into `config.items`.", v.array(v.array(v.number()))),
});

export type Outcome = Checked<typeof outcomeSchema>;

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
