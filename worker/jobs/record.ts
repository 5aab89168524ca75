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
  /** The server's when the job started. No shard grows past `workBudget`. */
  readonly pace: Pace & { readonly workBudget: number };
  status: JobSummary["status"];
  error?: string;
  progress: JobSummary["progress"];
  /** The first round that no shard has covered. Every earlier round is in the tally or in `open`, never both. */
  next: number;
  open: OpenShard[];
  /** The size of the stored tally, or 0 before the first shard is in. */
  tallyBytes: number;
}

/** Until the size of a tally is known. */
const FIRST_WINDOW = 4;

/** Every open shard may hand in its tally at once, and a ledger has 128 MB. */
const MAX_BYTES_ARRIVING = 16_000_000;

/** Past this size a merge costs about as much as a small shard, so shards grow in step with the tally. */
const LIGHT_TALLY_BYTES = 32_000;

function windowOf({ pace, tallyBytes }: JobRecord): number {
  const affordable = tallyBytes === 0 ? FIRST_WINDOW : Math.ceil(MAX_BYTES_ARRIVING / tallyBytes);
  return Math.min(pace.window, affordable);
}

function shardWorkOf({ pace, tallyBytes }: JobRecord): number {
  return Math.min(pace.workBudget, pace.shardWork * Math.max(1, tallyBytes / LIGHT_TALLY_BYTES));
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
