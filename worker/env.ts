/** The bindings of wrangler.toml, and the Worker's variables. */
import { quoted } from "../src/domain/core/text.ts";
import type { Ledger } from "./jobs/ledger.ts";
import type { ShardMessage } from "./jobs/record.ts";
import { HttpProblem } from "./problem.ts";

export interface Env {
  readonly LEDGERS: DurableObjectNamespace<Ledger>;
  readonly SHARDS: Queue<ShardMessage>;
  readonly RATE_LIMIT: RateLimit;
  readonly READ_LIMIT?: RateLimit;
  readonly EVENMATCH_TOKEN?: string;
  readonly WORK_BUDGET?: string | number;
  readonly SHARD_WORK?: string | number;
}

/** A variable is a number in wrangler.toml, and text from the dashboard or the command line. */
export function workVariable(env: Env, name: "WORK_BUDGET" | "SHARD_WORK", fallback: number): number {
  const given = String(env[name] ?? fallback);
  const work = Number(given.replaceAll("_", ""));
  if (Number.isSafeInteger(work) && work > 0) return work;
  throw new HttpProblem(500, `The Worker variable ${name} must be a whole number above 0, but is ${quoted(given)}.`);
}

/** A user's own wrangler.toml may lack one, which would otherwise show only as an error in the log. */
export function checkBindings(env: Env): void {
  const missing = (["LEDGERS", "SHARDS", "RATE_LIMIT"] as const).find((name) => !env[name]);
  if (missing) throw new HttpProblem(500, `The Worker's wrangler.toml lacks the binding ${missing}.`);
}
