/** Builds the playground and the embed into dist/public. */
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildEnvironmentOptions, build, type Rolldown } from "vite";
import buildWasm from "./wasm.ts";
import { weighGearEmbed } from "./web/budget.ts";
import { writeManifest } from "./web/manifest.ts";
import { compactStyles, gamePages, importableAnywhere, lazyDetector, siteFrame } from "./web/plugins.ts";
import { BROWSERS } from "./web/targets.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PAGES = join(ROOT, "playground", "pages");
const ELEMENTS = join(ROOT, "playground", "elements");
const OUT = join(ROOT, "dist", "public");

// Vite reads this, and under any other value would bundle Lit's development build. Installs inherit the user's own.
process.env.NODE_ENV = "production";

const OPTIONS: BuildEnvironmentOptions = {
  target: BROWSERS,
  cssTarget: BROWSERS,
  modulePreload: false,
  emptyOutDir: true,
  reportCompressedSize: false,
  // The models that tell a sheet's encoding are one chunk.
  chunkSizeWarningLimit: 1700,
};

async function buildSite(): Promise<void> {
  const pages = readdirSync(PAGES, { recursive: true, encoding: "utf8" })
    .filter((file) => basename(file) === "index.html")
    .map((file) => [file === "index.html" ? "home" : dirname(file), join(PAGES, file)]);
  await build({
    configFile: false,
    logLevel: "warn",
    root: PAGES,
    publicDir: join(ROOT, "playground", "public"),
    plugins: [gamePages(PAGES), lazyDetector(PAGES), compactStyles(), siteFrame()],
    build: { ...OPTIONS, outDir: OUT, rolldownOptions: { input: Object.fromEntries(pages) } },
  });
}

/** A build of its own, so that nothing the pages need can weigh on it. Resolves to the gear embed's gzipped bytes. */
async function buildEmbed(): Promise<number> {
  const built = await build({
    configFile: false,
    logLevel: "warn",
    root: ELEMENTS,
    // Relative addresses let the chunks load from whatever origin serves them.
    base: "./",
    plugins: [importableAnywhere(), compactStyles()],
    build: {
      ...OPTIONS,
      outDir: join(OUT, "embed"),
      assetsDir: "chunks",
      rolldownOptions: {
        input: join(ELEMENTS, "index.ts"),
        preserveEntrySignatures: "strict",
        output: {
          entryFileNames: "evenmatch.js",
          codeSplitting: {
            groups: [
              // The entry only points to this chunk, so a page that loads it under two addresses still gets one Lit.
              { name: "elements", tags: ["$initial"] },
              // The duel borrows gear's drawings. Gear stays in one piece all the same, which compresses better.
              { name: "gear", test: /elements[\\/]gear[\\/]/ },
            ],
          },
        },
      },
    },
  });
  writeManifest(ROOT, join(OUT, "embed"));
  return weighGearEmbed((built as Rolldown.RolldownOutput).output);
}

await buildWasm();
await buildSite();
const bytes = await buildEmbed();
console.log(`Built dist/public. The gear embed is ${(bytes / 1000).toFixed(1)} kB gzipped.`);
