/** Joins the app to Cloudflare, for both entry points. */
import type { Hono } from "hono";
import type { Games } from "../src/domain/core/game.ts";
import { DEFAULT_WORK_BUDGET } from "../src/domain/core/limits.ts";
import { createApp, type Host } from "./app.ts";
import { type Env, workVariable } from "./env.ts";
import { consume } from "./jobs/consumer.ts";
import type { Jobs } from "./jobs/jobs.ts";
import { Ledger } from "./jobs/ledger.ts";
import type { Pace } from "./jobs/pace.ts";
import { queuedJobs } from "./jobs/queued-jobs.ts";
import type { ShardMessage } from "./jobs/record.ts";
import { problemResponse } from "./problem.ts";

/** All that differs between a deployment and `npm start`. */
interface Mode extends Pick<Jobs, "access" | "authorize">, Pick<Host, "throttle"> {
  /** `SHARD_WORK` overrides its part. */
  readonly pace: Pace;
}

function appOf(games: Games, env: Env, { access, authorize, throttle, pace }: Mode): Hono {
  const workBudget = workVariable(env, "WORK_BUDGET", DEFAULT_WORK_BUDGET);
  const shardWork = workVariable(env, "SHARD_WORK", pace.shardWork);
  const jobs = { access, authorize, ...queuedJobs(env, { ...pace, shardWork, workBudget }) };
  return createApp(games, { workBudget, throttle, jobs });
}

/** What a Worker exports: its handlers, and the class of its Durable Objects. */
export interface EvenmatchWorker extends ExportedHandler<Env, ShardMessage> {
  readonly Ledger: new (ctx: DurableObjectState, env: Env) => Ledger;
}

export function workerFor(games: Games, modeOf: (env: Env) => Mode): EvenmatchWorker {
  // By `env`, because an isolate can outlive a change of variables or secrets.
  const apps = new WeakMap<Env, Hono>();
  return {
    fetch(request, env) {
      try {
        const app = apps.get(env) ?? appOf(games, env, modeOf(env));
        apps.set(env, app);
        return app.fetch(request);
      } catch (error) {
        return problemResponse(error);
      }
    },
    queue: (batch, env) => consume(batch, env, games),
    Ledger: class extends Ledger {
      protected readonly games = games;
    },
  };
}
