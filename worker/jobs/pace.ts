import { DEFAULT_WORK_BUDGET } from "../../src/domain/core/limits.ts";

/** How a job is cut up. A job keeps the pace that it started with. */
export interface Pace {
  /** The size of a shard, unless it has to grow. */
  readonly shardWork: number;
  /** A shard that is over sooner than this is mostly overhead, and grows. */
  readonly shardMs?: number;
  /** The most shards to have out at once. */
  readonly window: number;
}

/** What a ledger may expect of the queue's consumers. */
export interface Consumers {
  /** How many times as long as its merge a shard should take to play, and so how many consumers a ledger keeps up with. */
  readonly playToMerge: number;
  /** How long they may all stay silent before the shards that wait count as lost. */
  readonly patienceMs: number;
}

/** The window is twice the platform's most consumers, since it adds them only while there is a backlog. */
export const DEPLOYED_PACE: Pace & Consumers = {
  shardWork: DEFAULT_WORK_BUDGET,
  window: 500,
  playToMerge: 50,
  patienceMs: 60_000,
};

/** Everything shares one thread, so a request waits for the shard in play, and a new job for the window. */
export const LOCAL_PACE: Pace & Consumers = {
  shardWork: 300_000,
  shardMs: 100,
  window: 4,
  playToMerge: 10,
  patienceMs: 4000,
};
