/** Builds the playground and the embed into dist/public. */
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Rolldown } from "vite";
import { weighGearEmbed } from "./web/budget.ts";
import { writeManifest } from "./web/manifest.ts";
import { compactStyles, importableAnywhere, siteFrame } from "./web/plugins.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PAGES = join(ROOT, "playground", "pages");
const OUT = join(ROOT, "dist", "public");

const pages = readdirSync(PAGES, { recursive: true, encoding: "utf8" })
  .filter((file) => basename(file) === "index.html")
  .map((file) => [file === "index.html" ? "home" : dirname(file), join(PAGES, file)]);

const built = await build({
  configFile: false,
  root: PAGES,
  publicDir: join(ROOT, "playground", "public"),
  // Relative addresses let the embed's chunks load from whatever origin serves them.
  base: "./",
  logLevel: "warn",
  plugins: [importableAnywhere(), compactStyles(), siteFrame()],
  build: {
    outDir: OUT,
    emptyOutDir: true,
    // The first versions with light-dark().
    target: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      input: { ...Object.fromEntries(pages), evenmatch: join(ROOT, "playground", "elements", "index.ts") },
      preserveEntrySignatures: "exports-only",
      output: {
        entryFileNames: ({ name }) => (name === "evenmatch" ? "embed/evenmatch.js" : "assets/[name]-[hash].js"),
        chunkFileNames: "embed/chunks/[name]-[hash].js",
      },
    },
  },
});

const bytes = weighGearEmbed((built as Rolldown.RolldownOutput).output);
writeManifest(ROOT, join(OUT, "embed"));
console.log(`Built dist/public. The gear embed is ${(bytes / 1000).toFixed(1)} kB gzipped.`);
