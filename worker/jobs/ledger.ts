/**
 * One job's ledger. Storage is the only truth: each change reads the record, and writes it back with all that has been
 * played in one transaction with no `await` inside. So a shard leaves the window exactly when its steps enter the run.
 */
import { DurableObject } from "cloudflare:workers";
import { isMistake } from "../../src/domain/core/errors.ts";
import type { Games } from "../../src/domain/core/game.ts";
import { formatNumber } from "../../src/domain/core/text.ts";
import type { Played, Range, Run, Shard } from "../../src/domain/plan.ts";
import { type Kind, type Order, resumePlan } from "../../src/domain/plans.ts";
import { decodePlayed, encodePlayed } from "../../src/formats/played.ts";
import type { Consumers } from "./pace.ts";
import { unpack } from "./packing.ts";
import { cutSmaller, type JobRecord, type OpenShard, openShards, resizeShards, type ShardMessage } from "./record.ts";
import type { JobSummary } from "./status.ts";
import { ChunkedTextStore } from "./text-store.ts";
import { leaseMs, TICK_MS, Watchdog } from "./watchdog.ts";

/** The ledger holds a search's answers in its 128 MB too, where they take about half the room of their text. */
const MAX_JOURNAL_BYTES = 64_000_000;

const MAX_ATTEMPTS = 5;

const MESSAGES_PER_BATCH = 100;

/** One refusal by the queue is a passing fault, which nobody needs to hear of. */
const LASTING_REFUSALS = 2;

/** An estimate is reused for a time in step with its cost, so that polling cannot starve the merges. */
function estimateLifeMs({ tallyBytes }: JobRecord): number {
  return 500 + tallyBytes / 100;
}

interface NewJob extends Pick<JobRecord, "id" | "kind" | "workBudget" | "seed" | "digest" | "pace"> {
  readonly request: string;
  readonly seedGiven: boolean;
}

interface Claim {
  /** The queue says that an earlier delivery of this message failed. */
  readonly redelivered: boolean;
  readonly needsRequest: boolean;
}

/** The request comes only where it was asked for, since a consumer keeps the plans that it has used lately. */
interface Grant extends Omit<Order, "request"> {
  readonly request?: string;
  readonly shard: Shard;
  /** The work that the cost meter goes by. A shard may take as much as a request, however small it was cut. */
  readonly allowed: number;
}

/** What a ledger keeps in memory while it is awake. */
interface Memory {
  readonly watchdog: Watchdog;
  /** It holds what storage holds. Text says why this deployment cannot go on with the job. */
  run?: Run | string;
  /** Of the queue's refusals since it last took a message. */
  refusals?: { readonly count: number; readonly cause: string };
  estimate?: { readonly text: string; readonly done: number; readonly staleAt: number };
}

/** Nothing where `build` throws, which is noted as the job's error. */
function built<Built>(record: JobRecord, build: () => Built): Built | undefined {
  try {
    return build();
  } catch (error) {
    console.error(error);
    record.error ??= isMistake(error) ? error.message : `The result could not be built. ${error}`;
    return undefined;
  }
}

function stepOf(record: JobRecord): string {
  return record.kind === "tournament" ? "round" : "task";
}

function resultOf(run: Run): string {
  return JSON.stringify(run.result()) ?? "";
}

interface Bindings {
  readonly SHARDS: Queue<ShardMessage>;
}

export class Ledger extends DurableObject<Bindings> {
  readonly #store = new ChunkedTextStore(this.ctx.storage.sql);
  readonly #games: Games;
  readonly #consumers: Consumers;
  #memory: Memory;

  constructor(ctx: DurableObjectState, env: Bindings, games: Games, consumers: Consumers) {
    super(ctx, env);
    this.#games = games;
    this.#consumers = consumers;
    this.#memory = this.#blankMemory();
  }

  /** Starts the job, or finds the one that an earlier attempt started. `null` where that had another request. */
  async start({ request, seedGiven, ...job }: NewJob): Promise<{ id: string; status: string } | null> {
    const earlier = this.#record();
    if (earlier) {
      const isSameKind = earlier.kind === job.kind && earlier.workBudget === job.workBudget;
      const isRetry = isSameKind && earlier.digest === job.digest && (!seedGiven || earlier.seed === job.seed);
      return isRetry ? { id: earlier.id, status: this.#status(earlier, true) } : null;
    }
    const run = this.#start(job, request);
    const { progress } = run;
    const record: JobRecord = { version: 1, ...job, status: "running", progress, next: 0, open: [], tallyBytes: 0 };
    this.#memory = { ...this.#blankMemory(), run };
    const shards = this.#transact(() => {
      this.#store.create();
      this.#store.write("request", request);
      return this.#advance(record, run);
    });
    await this.ctx.storage.setAlarm(Date.now() + TICK_MS);
    await this.#send(record, shards);
    return { id: record.id, status: this.#status(record, false) };
  }

  async read(id: string, withEstimate: boolean): Promise<string | { refusal: string } | null> {
    const record = this.#record();
    if (record?.id !== id) return null;
    const run = record.status === "running" && this.#run(record);
    if (typeof run === "string") return { refusal: run };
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
  claim(message: ShardMessage, { redelivered, needsRequest }: Claim): Grant | null {
    const [record, shard, run] = this.#find(message);
    const { watchdog } = this.#memory;
    if (!shard || (watchdog.isLeased(shard, Date.now()) && !redelivered)) return null;
    if (shard.attempts >= MAX_ATTEMPTS) {
      this.#giveUp(record, shard, "The consumer stopped without an answer, as it does at the CPU or memory limit.");
      return null;
    }
    shard.attempts++;
    this.#save(record);
    watchdog.claimed(shard, leaseMs(record.pace.workBudget, shard.attempts), Date.now());
    return {
      kind: record.kind,
      workBudget: record.workBudget,
      request: needsRequest ? this.#store.read("request") : undefined,
      shard: run.shard(shard),
      allowed: Math.max(record.pace.workBudget, run.workOf(shard)),
    };
  }

  async merge(message: ShardMessage, packed: Uint8Array): Promise<void> {
    const [record, shard, run] = this.#find(message);
    if (!shard) return;
    const milliseconds = this.#memory.watchdog.finished(shard, Date.now());
    const played = unpack(packed);
    record.open = record.open.filter((other) => other !== shard);
    const shards = this.#transact(() => {
      built(record, () => run.add(played));
      record.progress = run.progress;
      this.#keep(record, run, played);
      if (milliseconds !== undefined)
        resizeShards(record, run.workOf(shard), milliseconds, this.#consumers.playToMerge);
      return this.#advance(record, run);
    });
    await this.#send(record, shards);
  }

  /**
   * A shard whose steps show a mistake in the request or the game, as they would on any attempt. Earlier shards are
   * still played, so that the job names the first such step however it was cut up.
   */
  reject(message: ShardMessage, cause: string): void {
    const [record, shard, run] = this.#find(message);
    if (!shard) return;
    record.error = cause;
    record.open = record.open.filter(({ from }) => from < shard.from);
    this.#advance(record, run);
  }

  /** A shard that the cost meter stopped. Only a single step that costs too much fails the job. */
  async overran(message: ShardMessage, cause: string): Promise<void> {
    const [record, shard, run] = this.#find(message);
    if (!shard) return;
    if (shard.to - shard.from === 1) {
      const advice = "Ask for shorter battles, or use the evenmatch command, which has no such limit.";
      return this.reject(
        message,
        `${cause} That was in a single ${stepOf(record)}, which a job cannot cut smaller. ${advice}`,
      );
    }
    const pieces = cutSmaller(record, shard, run);
    this.#save(record);
    await this.#send(record, pieces);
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
    if (record?.status !== "running" || typeof this.#run(record) === "string") return;
    const missing = this.#memory.watchdog.missing(record.open, Date.now());
    await this.ctx.storage.setAlarm(Date.now() + TICK_MS);
    await this.#send(record, missing);
  }

  #blankMemory(): Memory {
    return { watchdog: new Watchdog(this.#consumers.patienceMs) };
  }

  /** The jobs of earlier releases name no kind, and are all tournaments. */
  #record(): JobRecord | undefined {
    return this.#store.exists() ? { kind: "tournament", ...JSON.parse(this.#store.read("record")) } : undefined;
  }

  #save(record: JobRecord): void {
    this.#store.write("record", JSON.stringify(record));
  }

  /** A job that has ended has no open shard, and one that this deployment cannot plan is left as it is. */
  #find({ job, from, to }: ShardMessage): [JobRecord, OpenShard, Run] | [undefined, undefined, undefined] {
    const record = this.#record();
    const shard = record?.id === job && record.open.find((open) => open.from === from && open.to === to);
    const run = record && shard && this.#run(record);
    return record && shard && typeof run === "object" ? [record, shard, run] : [undefined, undefined, undefined];
  }

  #start(job: Pick<JobRecord, "kind" | "workBudget">, request: string): Run {
    return resumePlan(this.#games, { ...job, request: JSON.parse(request) }).start();
  }

  #run(record: JobRecord): Run | string {
    if (this.#memory.run) return this.#memory.run;
    try {
      const run = this.#start(record, this.#store.read("request"));
      const tally = this.#store.read("tally");
      if (tally !== "") run.add(decodePlayed(JSON.parse(tally)));
      for (let entry = 0; entry < (record.journal?.entries ?? 0); entry++) {
        run.add(decodePlayed(JSON.parse(this.#store.read(`journal ${entry}`))));
      }
      this.#memory.run = run;
    } catch (error) {
      if (!isMistake(error)) throw error;
      this.#memory.run = error.message;
    }
    return this.#memory.run;
  }

  /** Stores a shard that the run has taken in. A tally is written anew, and a journal only added to. */
  #keep(record: JobRecord, run: Run, played: Played): void {
    if (!("answers" in played)) {
      record.tallyBytes = this.#store.write("tally", JSON.stringify(encodePlayed(run.played)));
      return;
    }
    const { entries = 0, bytes = 0 } = record.journal ?? {};
    record.tallyBytes = this.#store.write(`journal ${entries}`, JSON.stringify(encodePlayed(played)));
    record.journal = { entries: entries + 1, bytes: bytes + record.tallyBytes };
    if (record.journal.bytes <= MAX_JOURNAL_BYTES || run.isOver) return;
    record.error ??= `The search's trials have given over ${formatNumber(MAX_JOURNAL_BYTES)} bytes, which is the most that a job keeps. Use a smaller budget, fewer entrants, or the evenmatch command.`;
  }

  /** A change that storage does not keep must not live on in the run. */
  #transact<Result>(change: () => Result): Result {
    try {
      return this.ctx.storage.transactionSync(change);
    } catch (error) {
      this.#memory.run = undefined;
      throw error;
    }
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

  /** Saves a running job that has room in its window, and returns the shards that fill it. */
  #advance(record: JobRecord, run: Run): OpenShard[] {
    const result = run.isOver && !record.error && built(record, () => resultOf(run));
    const opened = result || record.error ? [] : openShards(record, run);
    if (result) this.#finish(record, result);
    else if (record.open.length === 0) this.#end(record, "failed");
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
    this.#store.keepOnly("result");
    record.progress = { ...record.progress, total: record.progress.done };
    this.#end(record, "done");
  }

  #giveUp(record: JobRecord, { from, to }: Range, cause: string): void {
    record.error = `The shard of ${stepOf(record)}s ${formatNumber(from)} to ${formatNumber(to - 1)} failed ${MAX_ATTEMPTS} times. ${cause}`;
    this.#end(record, "failed");
  }

  /** Empty where there is none. One that cannot be built fails a running job, as its result would in the end. */
  #estimate(record: JobRecord): string {
    const { done } = record.progress;
    const known = this.#memory.estimate;
    if (known && (known.done === done || Date.now() < known.staleAt)) return known.text;
    // Only a tournament has one, and bringing a search back to where it was takes time.
    const run = done > 0 && record.kind === "tournament" && this.#run(record);
    if (typeof run !== "object") return "";
    const text = built(record, () => resultOf(run)) ?? "";
    if (!text && record.status === "running") this.#end(record, "failed");
    this.#memory.estimate = { text, done, staleAt: Date.now() + estimateLifeMs(record) };
    return text;
  }

  /** Beside the summary, the most that is known of the run: its name in the status, and its JSON. */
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
      kind: record.kind as Kind,
      status,
      progress,
      error: status === "failed" ? record.error : undefined,
      warning: count >= LASTING_REFUSALS ? `The queue keeps refusing this job's shards. ${cause}` : undefined,
    } satisfies JobSummary);
    return detail ? `${summary.slice(0, -1)},"${detail[0]}":${detail[1]}}` : summary;
  }
}
