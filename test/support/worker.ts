import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { Miniflare } from "miniflare";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** The Worker as `npm start` runs it, on real workerd and a free port. It serves `assets` if that folder exists. */
export async function startWorker({ vars = {}, assets = `${root}dist/public` } = {}) {
  const { outputFiles } = await build({
    entryPoints: [`${root}worker/index.ts`],
    bundle: true,
    format: "esm",
    external: ["cloudflare:*"],
    write: false,
  });
  const miniflare = new Miniflare({
    name: "evenmatch",
    modules: [{ type: "ESModule", path: "worker.js", contents: outputFiles[0].text }],
    compatibilityDate: "2026-04-26",
    bindings: vars,
    cf: false,
    host: "127.0.0.1",
    port: 0,
    ...(existsSync(assets) && { assets: { directory: assets, routerConfig: { has_user_worker: true } } }),
  });
  return { url: (await miniflare.ready).origin, close: () => miniflare.dispose() };
}
