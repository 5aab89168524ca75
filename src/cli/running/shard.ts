import type { Tally } from "../../domain/core/tally.ts";
import type { Plan } from "../../domain/tournament-plan.ts";
import { withSeedTold } from "../failure.ts";

/** The rounds from `from` up to, but without, `to`. */
export interface Shard {
  readonly from: number;
  readonly to: number;
}

export interface PlayedShard {
  readonly tally: Tally;
  readonly milliseconds: number;
}

export function playShard(plan: Plan, { from, to }: Shard): PlayedShard {
  const start = performance.now();
  const tally = withSeedTold(plan.request.seed, () => plan.play(from, to));
  return { tally, milliseconds: performance.now() - start };
}
