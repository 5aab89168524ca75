/** Bundles the Worker of `npm start` once for a whole run. Vitest calls the default export for each project. */
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    localWorker?: Awaited<ReturnType<typeof bundleWorker>>;
  }
}

/** Two folders up from here, and also from dist/bench, where the benchmark bundles this file. */
const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const LOCAL_ENTRY = "worker/local.ts";

/** The Worker's modules, as Miniflare takes them: the entry point first. */
export async function bundleWorker(entry: string) {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*"],
    loader: { ".wasm": "copy" },
    outfile: "worker.js",
    write: false,
  });
  const isWasm = ({ path }: { path: string }) => path.endsWith(".wasm");
  return [
    ...outputFiles
      .filter((file) => !isWasm(file))
      .map(({ path, text }) => ({ type: "ESModule" as const, path, contents: text })),
    ...outputFiles.filter(isWasm).map(({ path, contents }) => ({ type: "CompiledWasm" as const, path, contents })),
  ];
}

export default async function setup({ vitest }: TestProject) {
  if (!vitest.getProvidedContext().localWorker) vitest.provide("localWorker", await bundleWorker(LOCAL_ENTRY));
}
