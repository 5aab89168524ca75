/** Joins the app to Cloudflare, for both entry points. */
import type { Hono } from "hono";
import { cached } from "../src/domain/core/cache.ts";
import type { Games } from "../src/domain/core/game.ts";
import { DEFAULT_WORK_BUDGET } from "../src/domain/core/limits.ts";
import { createApp, type Host } from "./app.ts";
import { checkBindings, type Env, workVariable } from "./env.ts";
import type { EvenmatchWorker } from "./exports.ts";
import { consume } from "./jobs/consumer.ts";
import { Ledger } from "./jobs/ledger.ts";
import type { Consumers, Pace } from "./jobs/pace.ts";
import { queuedJobs } from "./jobs/queued-jobs.ts";
import type { ShardMessage } from "./jobs/record.ts";
import { problemResponse } from "./problem.ts";
import type { Jobs } from "./routes/jobs.ts";

/** All that differs between a deployment and `npm start`. */
interface Mode extends Pick<Jobs, "access" | "authorize">, Pick<Host, "throttle"> {
  /** `SHARD_WORK` overrides its part. */
  readonly pace: Pace & Consumers;
}

function appOf(games: Games, env: Env, { access, authorize, throttle, pace }: Mode): Hono {
  checkBindings(env);
  const workBudget = workVariable(env, "WORK_BUDGET", DEFAULT_WORK_BUDGET);
  const shardWork = workVariable(env, "SHARD_WORK", pace.shardWork);
  // A size that the owner chose is not second-guessed.
  const shardMs = env.SHARD_WORK === undefined ? pace.shardMs : undefined;
  const jobs = { access, authorize, ...queuedJobs(env, { shardWork, shardMs, window: pace.window, workBudget }) };
  return createApp(games, { workBudget, throttle, jobs });
}

export function workerFor(games: Games, modeOf: (env: Env) => Mode): EvenmatchWorker {
  // By `env`, because an isolate can outlive a change of variables or secrets.
  const appFor = cached((env: Env) => appOf(games, env, modeOf(env)));
  return {
    fetch(request, env: Env) {
      try {
        return appFor(env).fetch(request);
      } catch (error) {
        return problemResponse(error);
      }
    },
    queue: (batch: MessageBatch<ShardMessage>, env: Env) => consume(batch, env, games),
    Ledger: class extends Ledger {
      constructor(ctx: DurableObjectState, env: Env) {
        super(ctx, env, games, modeOf(env).pace);
      }
    },
  };
}
