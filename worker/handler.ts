/** Joins the app to Cloudflare, for both entry points. */
import type { Hono } from "hono";
import { DEFAULT_WORK_BUDGET } from "../src/domain/limits.ts";
import { createApp, type Host } from "./app.ts";
import { type Env, workVariable } from "./env.ts";
import { consume } from "./jobs/consumer.ts";
import type { Jobs } from "./jobs/jobs.ts";
import { queuedJobs } from "./jobs/queued-jobs.ts";
import type { ShardMessage } from "./jobs/record.ts";
import { problemResponse } from "./problem.ts";

/** All that differs between a deployment and `npm start`. */
interface Mode extends Pick<Jobs, "access" | "authorize">, Pick<Host, "throttle"> {
  /** Unless `SHARD_WORK` is set. */
  readonly shardWork: number;
  readonly window: number;
}

function appOf(env: Env, { access, authorize, throttle, shardWork, window }: Mode): Hono {
  const workBudget = workVariable(env, "WORK_BUDGET", DEFAULT_WORK_BUDGET);
  const pace = { shardWork: workVariable(env, "SHARD_WORK", shardWork), workBudget, window };
  return createApp({ workBudget, throttle, jobs: { access, authorize, ...queuedJobs(env, pace) } });
}

export function handlerFor(modeOf: (env: Env) => Mode): ExportedHandler<Env, ShardMessage> {
  // By `env`, because an isolate can outlive a change of variables or secrets.
  const apps = new WeakMap<Env, Hono>();
  return {
    fetch(request, env) {
      try {
        const app = apps.get(env) ?? appOf(env, modeOf(env));
        apps.set(env, app);
        return app.fetch(request);
      } catch (error) {
        return problemResponse(error);
      }
    },
    queue: consume,
  };
}
