/** A job's stored record, and the sliding window of shards inside it. Its size never depends on the shards finished. */
import type { Range, Run } from "../../src/domain/plan.ts";
import type { Pace } from "./pace.ts";
import type { JobSummary } from "./status.ts";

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
  readonly kind: string;
  /** A search's own budget. */
  readonly workBudget?: number;
  readonly seed: string;
  /** Of the request without its seed. With `seed`, it tells a retry from another request. */
  readonly digest: string;
  /** The server's when the job started. */
  readonly pace: Pace & { readonly workBudget: number };
  status: JobSummary["status"];
  /** A running job that has one opens no more shards, and fails once those of earlier steps are in. */
  error?: string;
  progress: JobSummary["progress"];
  /** The first step that no shard has covered. Every earlier one has been played or is in `open`, never both. */
  next: number;
  open: OpenShard[];
  /** The size of the stored tally or of the journal's latest entry, or 0 before the first shard is in. */
  tallyBytes: number;
  /** A search's journal has an entry for each shard. */
  journal?: { readonly entries: number; readonly bytes: number };
  /** The size of the next shards, where they have had to grow. */
  grownWork?: number;
  /** The most that a shard may hold, once the cost meter has stopped one. */
  mostWork?: number;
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

/** A shard that the cost meter stops is cut into this many. */
const PIECES = 4;

function windowOf({ pace, tallyBytes }: JobRecord): number {
  const affordable = tallyBytes === 0 ? FIRST_WINDOW : Math.ceil(MAX_BYTES_ARRIVING / (tallyBytes * PACKED_SHARE));
  return Math.min(pace.window, affordable);
}

function shardWorkOf({ pace, grownWork = 0, mostWork = Number.POSITIVE_INFINITY }: JobRecord): number {
  return Math.min(mostWork, Math.max(Math.min(pace.workBudget, pace.shardWork), grownWork));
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
export function openShards(record: JobRecord, run: Run): OpenShard[] {
  const [before, { stage }] = [record.open.length, run];
  // A search can pass steps whose answers it has, and under a new release it can go back to others that it now wants.
  record.next = before === 0 ? stage.from : Math.max(record.next, stage.from);
  while (record.open.length < windowOf(record) && record.next < stage.to) {
    const from = record.next;
    record.next = run.shardEnd(from, shardWorkOf(record));
    record.open.push({ from, to: record.next, attempts: 0 });
  }
  return record.open.slice(before);
}

/** Replaces a shard that cost more than a consumer may spend by smaller ones, and returns them. No later one is larger. */
export function cutSmaller(record: JobRecord, shard: OpenShard, run: Run): OpenShard[] {
  const steps = shard.to - shard.from;
  const count = Math.min(PIECES, steps);
  const edge = (piece: number): number => shard.from + Math.floor((steps * piece) / count);
  const pieces = Array.from({ length: count }, (_, piece) => ({ from: edge(piece), to: edge(piece + 1), attempts: 0 }));
  record.mostWork = Math.min(shardWorkOf(record), run.workOf(shard) / count);
  record.open = record.open.flatMap((open) => (open === shard ? pieces : open));
  return pieces;
}
