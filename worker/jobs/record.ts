/** A job's stored record, and the sliding window of shards inside it. Its size never depends on the shards finished. */
import { type Plan, shardEnd } from "../../src/domain/tournament-plan.ts";
import type { Pace } from "./pace.ts";
import type { JobSummary } from "./status.ts";

/** Rounds `from` up to but excluding `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** All that a queue message holds. */
export interface ShardMessage extends Range {
  readonly job: string;
}

export interface OpenShard extends Range {
  /** How often a consumer has begun it. */
  attempts: number;
}

export interface JobRecord {
  readonly version: 1;
  readonly id: string;
  readonly seed: string;
  /** Of the request without its seed. With `seed`, it tells a retry from another request. */
  readonly digest: string;
  /** The server's when the job started. */
  readonly pace: Pace & { readonly workBudget: number };
  status: JobSummary["status"];
  /** A running job that has one opens no more shards, and fails once those of earlier rounds are in. */
  error?: string;
  progress: JobSummary["progress"];
  /** The first round that no shard has covered. Every earlier round is in the tally or in `open`, never both. */
  next: number;
  open: OpenShard[];
  /** The size of the stored tally, or 0 before the first shard is in. */
  tallyBytes: number;
  /** The size of the next shards, where they have had to grow. */
  grownWork?: number;
}

/** Until the size of a tally is known. */
const FIRST_WINDOW = 4;

/** Every open shard may hand in its tally at once, and a ledger has 128 MB. */
const MAX_BYTES_ARRIVING = 30_000_000;

/** Even random digits compress to about this share of their size. */
const PACKED_SHARE = 0.5;

/** About how much of a stored tally the ledger reads, adds to and writes back in a millisecond. */
const MERGED_BYTES_PER_MS = 10_000;

/** No shard is grown past about a quarter of the CPU time that the platform gives a consumer. */
const LONGEST_SHARD_MS = 8000;

/** One timing is too rough to go further on. */
const MAX_GROWTH = 16;

function windowOf({ pace, tallyBytes }: JobRecord): number {
  const affordable = tallyBytes === 0 ? FIRST_WINDOW : Math.ceil(MAX_BYTES_ARRIVING / (tallyBytes * PACKED_SHARE));
  return Math.min(pace.window, affordable);
}

function shardWorkOf({ pace, grownWork = 0 }: JobRecord): number {
  return Math.max(Math.min(pace.workBudget, pace.shardWork), grownWork);
}

/**
 * Grows shards until merging one is a small part of playing it, given that `work` took `milliseconds`. Work is an upper
 * estimate, often many times too high, so only the clock can tell. How rounds are split makes no difference to a tally.
 */
export function resizeShards(record: JobRecord, work: number, milliseconds: number, playToMerge: number): void {
  const mergeMs = record.tallyBytes / MERGED_BYTES_PER_MS;
  const wanted = Math.min(LONGEST_SHARD_MS, Math.max(record.pace.shardMs ?? 0, playToMerge * mergeMs));
  const fitting = Math.floor(work * Math.min(MAX_GROWTH, wanted / Math.max(1, milliseconds)));
  // A shard that was cut before the last growth, or by the end of its stage, is no reason to shrink the next.
  record.grownWork = milliseconds < wanted ? Math.max(record.grownWork ?? 0, fitting) : fitting;
}

/** Fills the window, and returns the new shards. A stage opens only when the one before it is complete. */
export function openShards(record: JobRecord, plan: Plan): OpenShard[] {
  const before = record.open.length;
  while (record.open.length < windowOf(record) && !(record.open.length > 0 && plan.stages.includes(record.next))) {
    const from = record.next;
    record.next = shardEnd(plan, from, shardWorkOf(record));
    record.open.push({ from, to: record.next, attempts: 0 });
  }
  return record.open.slice(before);
}

export function isAtStageEnd({ open, next }: JobRecord, plan: Plan): boolean {
  return open.length === 0 && plan.stages.includes(next);
}

export function findShard({ open }: JobRecord, { from, to }: Range): OpenShard | undefined {
  return open.find((shard) => shard.from === from && shard.to === to);
}
