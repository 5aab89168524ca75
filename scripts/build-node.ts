/** Builds the library, the command and the type declarations. */
import { execFileSync } from "node:child_process";
import { chmod, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build } from "esbuild";
import { inlinePackages, LAZY_ACORN, noticesFor } from "./inline-packages.ts";
import buildWasm from "./wasm.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

const BUNDLE: BuildOptions = {
  absWorkingDir: ROOT,
  outdir: "dist/node",
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20.19",
  logLevel: "warning",
};

await buildWasm();
await Promise.all(
  ["dist/node", "dist/types"].map((folder) => rm(join(ROOT, folder), { recursive: true, force: true })),
);

// One split bundle, so that a game that imports the library shares its error classes with the command and its threads.
// The chunks stay beside cli.js, because they find thread.js and the playground from their own address.
const entryPoints = {
  index: "src/index.ts",
  sheets: "src/sheets.ts",
  cli: "src/cli/main.ts",
  thread: "src/cli/running/thread.ts",
  worker: "worker/create.ts",
};
const { metafile } = await build({
  ...BUNDLE,
  entryPoints,
  splitting: true,
  chunkNames: "chunk-[hash]",
  inject: ["scripts/common-chunk.ts"],
  plugins: [inlinePackages],
  // The CommonJS build of jsonc-parser cannot be bundled.
  mainFields: ["module", "main"],
  // Less text starts sooner. Names stay, for the sake of stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 160,
  metafile: true,
});
await writeFile(join(ROOT, "dist/node", LAZY_ACORN.file), LAZY_ACORN.code);
await writeFile(join(ROOT, "dist/node/THIRD-PARTY-NOTICES.txt"), await noticesFor(ROOT, metafile));
// On its own, so that the command can bundle it with a game, and give it that game's copy of boardgame.io.
await build({ ...BUNDLE, entryPoints: ["src/boardgame-io.ts"], packages: "external", external: ["evenmatch"] });
await chmod(join(ROOT, "dist/node/cli.js"), 0o755);

const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "--project", join(ROOT, "tsconfig.build.json")], { stdio: "inherit" });
