import type { TournamentSetup } from "../core/game.ts";
import type { SampleEstimator } from "../core/statistics/estimator.ts";
import type { Tally } from "../core/tally.ts";
import type { Balance } from "./result.ts";

/**
 * A question that plays battles of its own in a tournament's rounds. Its counts are columns of the tournament's tally,
 * so it runs on threads, in checkpoints and in jobs as the rest does.
 */
export interface Analysis {
  /** What a round costs. `narrowed` cuts a setup down to the players that are being priced. */
  work(narrowed: (setup: TournamentSetup) => TournamentSetup): number;
  /** Gives a function that makes the columns of a range of rounds. */
  runner(): (from: number, to: number) => Tally["sums"];
  /** Adds its answer to the result so far. */
  answer(tally: Tally, estimator: SampleEstimator, result: Partial<Balance>): Partial<Balance>;
}
