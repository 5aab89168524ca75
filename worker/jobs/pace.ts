import { DEFAULT_WORK_BUDGET } from "../../src/domain/core/limits.ts";

/** How a job is cut up. */
export interface Pace {
  readonly shardWork: number;
  /** The most shards to have out at once. */
  readonly window: number;
}

/** The window is twice the platform's most consumers, since it adds them only while there is a backlog. */
export const DEPLOYED_PACE: Pace = { shardWork: DEFAULT_WORK_BUDGET, window: 500 };

/** Everything shares one thread, so a request waits for the shard in play, and a new job for the window. */
export const LOCAL_PACE: Pace = { shardWork: 300_000, window: 4 };
