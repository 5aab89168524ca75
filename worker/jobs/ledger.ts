/**
 * One job's ledger. Storage is the only truth: each change reads the record, and writes it back with the tally in one
 * transaction with no `await` inside. So a shard leaves the window exactly when its rounds enter the tally.
 */
import { DurableObject } from "cloudflare:workers";
import type { Games } from "../../src/domain/core/game.ts";
import { EMPTY_TALLY, mergeTallies, type Tally } from "../../src/domain/core/tally.ts";
import { formatNumber } from "../../src/domain/core/text.ts";
import { type Plan, planTournament } from "../../src/domain/tournament-plan.ts";
import { decodeTally, type EncodedTally, encodeTally } from "../../src/formats/tally.ts";
import type { Env } from "../env.ts";
import {
  findShard,
  isAtStageEnd,
  type JobRecord,
  type OpenShard,
  openShards,
  type Range,
  type ShardMessage,
} from "./record.ts";
import type { JobSummary } from "./status.ts";
import { ChunkedTextStore } from "./text-store.ts";
import { leaseMs, TICK_MS, Watchdog } from "./watchdog.ts";

const MAX_ATTEMPTS = 5;

const MESSAGES_PER_BATCH = 100;

/** An estimate is reused for a time in step with its cost, so that polling cannot starve the merges. */
function estimateLifeMs({ tallyBytes }: JobRecord): number {
  return 500 + tallyBytes / 100;
}

interface NewJob extends Pick<JobRecord, "id" | "seed" | "digest" | "pace"> {
  readonly request: string;
  readonly seedGiven: boolean;
}

interface Claim {
  /** The queue says that an earlier delivery of this message failed. */
  readonly redelivered: boolean;
  readonly needsRequest: boolean;
}

/** What a ledger keeps in memory while it is awake. */
interface Memory {
  readonly watchdog: Watchdog;
  plan?: Plan;
  estimate?: { readonly text: string; readonly rounds: number; readonly staleAt: number };
}

export abstract class Ledger extends DurableObject<Env> {
  protected abstract readonly games: Games;
  readonly #store = new ChunkedTextStore(this.ctx.storage.sql);
  #memory: Memory = { watchdog: new Watchdog() };

  /** Starts the job, or finds the one that an earlier attempt started. `null` where that had another request. */
  async start({ request, seedGiven, ...job }: NewJob): Promise<{ id: string; status: string } | null> {
    const earlier = this.#record();
    if (earlier) {
      const isRetry = earlier.digest === job.digest && (!seedGiven || earlier.seed === job.seed);
      return isRetry ? { id: earlier.id, status: this.#status(earlier, true) } : null;
    }
    const plan = planTournament(this.games, JSON.parse(request));
    const progress = { done: 0, total: plan.rounds };
    const record: JobRecord = { version: 1, ...job, status: "running", progress, next: 0, open: [], tallyBytes: 0 };
    const shards = openShards(record, plan);
    this.ctx.storage.transactionSync(() => {
      this.#store.create();
      this.#store.write("request", request);
      this.#save(record);
    });
    this.#memory = { watchdog: new Watchdog(), plan };
    await this.ctx.storage.setAlarm(Date.now() + TICK_MS);
    await this.#send(record, shards);
    return { id: record.id, status: this.#status(record, false) };
  }

  async read(id: string, withEstimate: boolean): Promise<string | null> {
    const record = this.#record();
    if (record?.id !== id) return null;
    const status = this.#status(record, withEstimate);
    // The platform drops an alarm that has failed six times.
    if (record.status === "running" && (await this.ctx.storage.getAlarm()) === null) {
      await this.ctx.storage.setAlarm(Date.now() + TICK_MS);
    }
    return status;
  }

  async stop(id: string, keep: boolean): Promise<{ status: string } | "deleted" | null> {
    const record = this.#record();
    if (record?.id !== id) return null;
    if (record.status === "running") this.#end(record, "cancelled");
    else if (!keep) {
      this.#memory = { watchdog: new Watchdog() };
      await this.ctx.storage.deleteAll();
      return "deleted";
    }
    return { status: this.#status(record, true) };
  }

  /** A consumer asks before it plays. `null` for a shard that is merged, is being played, or is no longer wanted. */
  claim(message: ShardMessage, { redelivered, needsRequest }: Claim): { request?: string } | null {
    const [record, shard] = this.#find(message);
    const { watchdog } = this.#memory;
    if (!shard || (watchdog.isLeased(shard, Date.now()) && !redelivered)) return null;
    if (shard.attempts >= MAX_ATTEMPTS) {
      this.#fail(record, shard, "The consumer stopped without an answer, as it does at the CPU or memory limit.");
      return null;
    }
    shard.attempts++;
    this.#save(record);
    watchdog.claimed(shard, leaseMs(record.pace.workBudget, shard.attempts), Date.now());
    return needsRequest ? { request: this.#store.read("request") } : {};
  }

  async merge(message: ShardMessage, played: EncodedTally): Promise<void> {
    const [record, shard] = this.#find(message);
    if (!shard) return;
    const plan = this.#plan();
    const tally = mergeTallies(this.#tally(), decodeTally(played));
    record.open = record.open.filter((other) => other !== shard);
    record.progress.done = tally.rounds;

    const shards = this.ctx.storage.transactionSync(() => {
      if (isAtStageEnd(record, plan) && (record.next === plan.rounds || plan.canStop(tally))) {
        this.#finish(record, tally);
        return [];
      }
      record.tallyBytes = this.#store.write("tally", JSON.stringify(encodeTally(tally)));
      const opened = openShards(record, plan);
      this.#save(record);
      return opened;
    });
    this.#memory.watchdog.forget(shard);
    await this.#send(record, shards);
  }

  /** A consumer's account of an attempt that threw. */
  report(message: ShardMessage, cause: string): void {
    const [record, shard] = this.#find(message);
    if (!shard) return;
    if (shard.attempts >= MAX_ATTEMPTS) this.#fail(record, shard, cause);
    else this.#memory.watchdog.sent(shard, Date.now());
  }

  override async alarm(): Promise<void> {
    const record = this.#record();
    if (record?.status !== "running") return;
    const missing = record.open.filter((shard) => this.#memory.watchdog.isMissing(shard, Date.now()));
    await this.ctx.storage.setAlarm(Date.now() + TICK_MS);
    await this.#send(record, missing);
  }

  #record(): JobRecord | undefined {
    return this.#store.exists() ? JSON.parse(this.#store.read("record")) : undefined;
  }

  #save(record: JobRecord): void {
    this.#store.write("record", JSON.stringify(record));
  }

  /** A job that has ended has no open shard. */
  #find(message: ShardMessage): [JobRecord, OpenShard] | [undefined, undefined] {
    const record = this.#record();
    const shard = record?.id === message.job ? findShard(record, message) : undefined;
    return record && shard ? [record, shard] : [undefined, undefined];
  }

  #plan(): Plan {
    this.#memory.plan ??= planTournament(this.games, JSON.parse(this.#store.read("request")));
    return this.#memory.plan;
  }

  #tally(): Tally {
    const text = this.#store.read("tally");
    return text === "" ? EMPTY_TALLY : decodeTally(JSON.parse(text));
  }

  async #send({ id }: JobRecord, shards: readonly Range[]): Promise<void> {
    for (const shard of shards) this.#memory.watchdog.sent(shard, Date.now());
    const messages = shards.map(({ from, to }) => ({ body: { job: id, from, to } }));
    try {
      for (let first = 0; first < messages.length; first += MESSAGES_PER_BATCH) {
        await this.env.SHARDS.sendBatch(messages.slice(first, first + MESSAGES_PER_BATCH));
      }
    } catch (error) {
      console.error("The queue refused some shards, which the alarm will send again.", error);
    }
  }

  #end(record: JobRecord, status: JobRecord["status"]): void {
    record.status = status;
    record.open = [];
    this.#save(record);
    this.#memory = { watchdog: new Watchdog() };
  }

  #finish(record: JobRecord, tally: Tally): void {
    this.#store.write("result", JSON.stringify(this.#plan().result(tally)));
    this.#store.remove("request");
    this.#store.remove("tally");
    record.progress.total = record.progress.done;
    this.#end(record, "done");
  }

  #fail(record: JobRecord, { from, to }: Range, cause: string): void {
    record.error = `The shard of rounds ${formatNumber(from)} to ${formatNumber(to - 1)} failed ${MAX_ATTEMPTS} times. ${cause}`;
    this.#end(record, "failed");
  }

  #estimate(record: JobRecord): string {
    const rounds = record.progress.done;
    const known = this.#memory.estimate;
    if (known && (known.rounds === rounds || Date.now() < known.staleAt)) return known.text;
    const text = JSON.stringify(this.#plan().result(this.#tally()));
    this.#memory.estimate = { text, rounds, staleAt: Date.now() + estimateLifeMs(record) };
    return text;
  }

  #status(record: JobRecord, withEstimate: boolean): string {
    const { id, status, progress, error } = record;
    const summary = JSON.stringify({ id, status, progress, error } satisfies JobSummary);
    const plus = (field: string, text: string): string => `${summary.slice(0, -1)},"${field}":${text}}`;
    if (status === "done") return plus("result", this.#store.read("result"));
    return withEstimate && progress.done > 0 ? plus("estimate", this.#estimate(record)) : summary;
  }
}
