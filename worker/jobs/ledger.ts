/**
 * One job's ledger. Storage is the only truth: each change reads the record, and writes it back with the tally in one
 * transaction with no `await` inside. So a shard leaves the window exactly when its rounds enter the tally.
 */
import { DurableObject } from "cloudflare:workers";
import { isMistake } from "../../src/domain/core/errors.ts";
import type { Games } from "../../src/domain/core/game.ts";
import { EMPTY_TALLY, type Tally } from "../../src/domain/core/tally.ts";
import { formatNumber } from "../../src/domain/core/text.ts";
import { type Plan, planTournament, resumePlan } from "../../src/domain/tournament-plan.ts";
import { decodeTally, type EncodedTally, encodeTally, mergeEncoded } from "../../src/formats/tally.ts";
import type { Env } from "../env.ts";
import type { Consumers } from "./pace.ts";
import { unpackTally } from "./packed-tally.ts";
import {
  findShard,
  isAtStageEnd,
  type JobRecord,
  type OpenShard,
  openShards,
  type Range,
  resizeShards,
  type ShardMessage,
} from "./record.ts";
import type { JobSummary } from "./status.ts";
import { ChunkedTextStore } from "./text-store.ts";
import { leaseMs, TICK_MS, Watchdog } from "./watchdog.ts";

const MAX_ATTEMPTS = 5;

const MESSAGES_PER_BATCH = 100;

/** One refusal by the queue is a passing fault, which nobody needs to hear of. */
const LASTING_REFUSALS = 2;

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
  /** Text says why this deployment cannot go on with the job. */
  plan?: Plan | string;
  /** Of the queue's refusals since it last took a message. */
  refusals?: { readonly count: number; readonly cause: string };
  estimate?: { readonly text: string; readonly rounds: number; readonly staleAt: number };
}

/** Empty where `build` throws, which is noted as the job's error. */
function built(record: JobRecord, build: () => string): string {
  try {
    return build();
  } catch (error) {
    console.error(error);
    record.error ??= isMistake(error) ? error.message : `The result could not be built. ${error}`;
    return "";
  }
}

/** At the end of a stage. Empty where the run is to go on. */
function finalResult(plan: Plan, tally: Tally): string {
  return plan.canStop(tally) ? JSON.stringify(plan.result(tally)) : "";
}

export class Ledger extends DurableObject<Env> {
  readonly #store = new ChunkedTextStore(this.ctx.storage.sql);
  readonly #games: Games;
  readonly #consumers: Consumers;
  #memory: Memory;

  constructor(ctx: DurableObjectState, env: Env, games: Games, consumers: Consumers) {
    super(ctx, env);
    this.#games = games;
    this.#consumers = consumers;
    this.#memory = this.#blankMemory();
  }

  /** Starts the job, or finds the one that an earlier attempt started. `null` where that had another request. */
  async start({ request, seedGiven, ...job }: NewJob): Promise<{ id: string; status: string } | null> {
    const earlier = this.#record();
    if (earlier) {
      const isRetry = earlier.digest === job.digest && (!seedGiven || earlier.seed === job.seed);
      return isRetry ? { id: earlier.id, status: this.#status(earlier, true) } : null;
    }
    const plan = planTournament(this.#games, JSON.parse(request));
    const progress = { done: 0, total: plan.rounds };
    const record: JobRecord = { version: 1, ...job, status: "running", progress, next: 0, open: [], tallyBytes: 0 };
    const shards = openShards(record, plan);
    this.ctx.storage.transactionSync(() => {
      this.#store.create();
      this.#store.write("request", request);
      this.#save(record);
    });
    this.#memory = { ...this.#blankMemory(), plan };
    await this.ctx.storage.setAlarm(Date.now() + TICK_MS);
    await this.#send(record, shards);
    return { id: record.id, status: this.#status(record, false) };
  }

  async read(id: string, withEstimate: boolean): Promise<string | { refusal: string } | null> {
    const record = this.#record();
    if (record?.id !== id) return null;
    const plan = record.status === "running" && this.#plan();
    if (typeof plan === "string") return { refusal: plan };
    const status = this.#status(record, withEstimate);
    // The platform drops an alarm that has failed six times, and so does a deployment that cannot go on with the job.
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
      this.#memory = this.#blankMemory();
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
      this.#giveUp(record, shard, "The consumer stopped without an answer, as it does at the CPU or memory limit.");
      return null;
    }
    shard.attempts++;
    this.#save(record);
    watchdog.claimed(shard, leaseMs(record.pace.workBudget, shard.attempts), Date.now());
    return needsRequest ? { request: this.#store.read("request") } : {};
  }

  async merge(message: ShardMessage, packed: Uint8Array): Promise<void> {
    const [record, shard, plan] = this.#find(message);
    if (!shard) return;
    const milliseconds = this.#memory.watchdog.finished(shard, Date.now());
    const tally = mergeEncoded(this.#tally(), unpackTally(packed));
    record.open = record.open.filter((other) => other !== shard);
    record.progress.done = tally.rounds;

    const mayEnd = !record.error && isAtStageEnd(record, plan);
    const result = mayEnd && built(record, () => finalResult(plan, decodeTally(tally)));
    const shards = this.ctx.storage.transactionSync(() => {
      if (result) {
        this.#finish(record, result);
        return [];
      }
      record.tallyBytes = this.#store.write("tally", JSON.stringify(tally));
      const work = (shard.to - shard.from) * plan.workPerRound;
      if (milliseconds !== undefined) resizeShards(record, work, milliseconds, this.#consumers.playToMerge);
      return this.#advance(record, plan);
    });
    await this.#send(record, shards);
  }

  /**
   * A shard whose rounds show a mistake in the request or the game, as they would on any attempt. Earlier shards are
   * still played, so that the job names the lowest such round however it was cut up.
   */
  reject(message: ShardMessage, cause: string): void {
    const [record, shard, plan] = this.#find(message);
    if (!shard) return;
    record.error = cause;
    record.open = record.open.filter(({ from }) => from < shard.from);
    this.#advance(record, plan);
  }

  /** A consumer's account of an attempt that threw. */
  report(message: ShardMessage, cause: string): void {
    const [record, shard] = this.#find(message);
    if (!shard) return;
    if (shard.attempts >= MAX_ATTEMPTS) this.#giveUp(record, shard, cause);
    else this.#memory.watchdog.sent(shard, Date.now());
  }

  override async alarm(): Promise<void> {
    const record = this.#record();
    if (record?.status !== "running" || typeof this.#plan() === "string") return;
    const missing = this.#memory.watchdog.missing(record.open, Date.now());
    await this.ctx.storage.setAlarm(Date.now() + TICK_MS);
    await this.#send(record, missing);
  }

  #blankMemory(): Memory {
    return { watchdog: new Watchdog(this.#consumers.patienceMs) };
  }

  #record(): JobRecord | undefined {
    return this.#store.exists() ? JSON.parse(this.#store.read("record")) : undefined;
  }

  #save(record: JobRecord): void {
    this.#store.write("record", JSON.stringify(record));
  }

  /** A job that has ended has no open shard, and one that this deployment cannot plan is left as it is. */
  #find(message: ShardMessage): [JobRecord, OpenShard, Plan] | [undefined, undefined, undefined] {
    const record = this.#record();
    const shard = record?.id === message.job ? findShard(record, message) : undefined;
    const plan = shard && this.#plan();
    return record && shard && typeof plan === "object" ? [record, shard, plan] : [undefined, undefined, undefined];
  }

  #plan(): Plan | string {
    try {
      this.#memory.plan ??= resumePlan(this.#games, JSON.parse(this.#store.read("request")));
    } catch (error) {
      if (!isMistake(error)) throw error;
      this.#memory.plan = error.message;
    }
    return this.#memory.plan;
  }

  #tally(): EncodedTally {
    const text = this.#store.read("tally");
    return text === "" ? encodeTally(EMPTY_TALLY) : JSON.parse(text);
  }

  async #send({ id }: JobRecord, shards: readonly Range[]): Promise<void> {
    const memory = this.#memory;
    for (const shard of shards) memory.watchdog.sent(shard, Date.now());
    for (let first = 0; first < shards.length; first += MESSAGES_PER_BATCH) {
      const batch = shards.slice(first, first + MESSAGES_PER_BATCH);
      try {
        await this.env.SHARDS.sendBatch(batch.map(({ from, to }) => ({ body: { job: id, from, to } })));
        memory.refusals = undefined;
      } catch (error) {
        console.error("The queue refused some shards, which the alarm will send again.", error);
        memory.refusals = { count: (memory.refusals?.count ?? 0) + 1, cause: String(error) };
        for (const shard of shards.slice(first)) memory.watchdog.unsent(shard);
        return;
      }
    }
  }

  /** Saves a running job that has lost a shard from its window, and returns the shards that take its place. */
  #advance(record: JobRecord, plan: Plan): OpenShard[] {
    const opened = record.error ? [] : openShards(record, plan);
    if (record.open.length === 0) this.#end(record, "failed");
    else this.#save(record);
    return opened;
  }

  #end(record: JobRecord, status: JobRecord["status"]): void {
    record.status = status;
    record.open = [];
    this.#save(record);
    this.#memory = this.#blankMemory();
  }

  #finish(record: JobRecord, result: string): void {
    this.#store.write("result", result);
    this.#store.remove("request");
    this.#store.remove("tally");
    record.progress.total = record.progress.done;
    this.#end(record, "done");
  }

  #giveUp(record: JobRecord, { from, to }: Range, cause: string): void {
    record.error = `The shard of rounds ${formatNumber(from)} to ${formatNumber(to - 1)} failed ${MAX_ATTEMPTS} times. ${cause}`;
    this.#end(record, "failed");
  }

  /** Empty where there is none. One that cannot be built fails a running job, as its result would in the end. */
  #estimate(record: JobRecord): string {
    const rounds = record.progress.done;
    const known = this.#memory.estimate;
    if (known && (known.rounds === rounds || Date.now() < known.staleAt)) return known.text;
    const plan = rounds > 0 && this.#plan();
    if (typeof plan !== "object") return "";
    const tally = this.#tally();
    const text = built(record, () => JSON.stringify(plan.result(decodeTally(tally))));
    if (!text && record.status === "running") this.#end(record, "failed");
    this.#memory.estimate = { text, rounds, staleAt: Date.now() + estimateLifeMs(record) };
    return text;
  }

  /** Beside the summary, the most that is known of the tournament: its name in the status, and its JSON. */
  #detail(record: JobRecord, withEstimate: boolean): [string, string] | undefined {
    if (record.status === "done") return ["result", this.#store.read("result")];
    if (!withEstimate) return undefined;
    const estimate = this.#estimate(record);
    return estimate ? ["estimate", estimate] : ["request", this.#store.read("request")];
  }

  #status(record: JobRecord, withEstimate: boolean): string {
    const detail = this.#detail(record, withEstimate);
    const { id, status, progress } = record;
    const { count = 0, cause } = this.#memory.refusals ?? {};
    const summary = JSON.stringify({
      id,
      status,
      progress,
      error: status === "failed" ? record.error : undefined,
      warning: count >= LASTING_REFUSALS ? `The queue keeps refusing this job's shards. ${cause}` : undefined,
    } satisfies JobSummary);
    return detail ? `${summary.slice(0, -1)},"${detail[0]}":${detail[1]}}` : summary;
  }
}
