import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { Miniflare } from "miniflare";
import { bundleWorker, LOCAL_ENTRY } from "./bundle-worker.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));

const SHARD_QUEUE = "evenmatch-shards";

/** wrangler.toml in Miniflare's terms, since loading wrangler takes seconds. A test holds the two equal. */
export const BINDINGS = {
  compatibilityDate: "2026-04-26",
  durableObjects: { LEDGERS: { className: "Ledger", useSQLite: true } },
  queueProducers: { SHARDS: { queueName: SHARD_QUEUE } },
  queueConsumers: { [SHARD_QUEUE]: { maxBatchSize: 1, maxBatchTimeout: 0, maxRetries: 5, retryDelay: 1 } },
  ratelimits: {
    RATE_LIMIT: { simple: { limit: 120, period: 60 as const } },
    READ_LIMIT: { simple: { limit: 1200, period: 60 as const } },
  },
};

function discard(...logs: Readable[]) {
  for (const log of logs) log.resume();
}

interface Options {
  /** Worker variables and secrets. */
  vars?: Record<string, string | number>;
  /** By default the Worker of `npm start`. "worker/index.ts" is the deployed one. */
  entry?: string;
  /** Hides the Worker's log, for tests that make it fail. */
  quiet?: boolean;
  /** In place of those of wrangler.toml. */
  bindings?: Partial<typeof BINDINGS>;
}

/** The benchmark starts Workers too, outside Vitest and with no shared bundle. */
async function modulesOf(entry: string) {
  const isShared = entry === LOCAL_ENTRY && process.env.VITEST;
  return (isShared && (await import("vitest")).inject("localWorker")) || bundleWorker(entry);
}

/** The Worker on real workerd, with its queue and ledgers, on a free port. */
export async function startWorker({ vars = {}, entry = LOCAL_ENTRY, quiet, bindings }: Options = {}) {
  const directory = resolve(root, "dist/public");
  const miniflare = new Miniflare({
    ...BINDINGS,
    ...bindings,
    name: "evenmatch",
    modules: await modulesOf(entry),
    modulesRoot: root,
    bindings: vars,
    cf: false,
    host: "127.0.0.1",
    port: 0,
    ...(quiet && { handleRuntimeStdio: discard }),
    ...(existsSync(directory) && { assets: { directory, routerConfig: { has_user_worker: true } } }),
  });
  return { url: (await miniflare.ready).origin, close: () => miniflare.dispose() };
}
