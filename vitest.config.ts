import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

const BUNDLE = "test/support/bundle-worker.ts";
const BROWSER = "test/support/start-browser.ts";

/** A test's folder says what it runs on. Every folder that is not named here needs nothing but Node and the source. */
const RUNTIMES = [
  { name: "process", include: ["test/{cli,process}/**/*.test.ts"], globalSetup: [BUNDLE] },
  { name: "worker", include: ["test/worker/**/*.test.ts"], globalSetup: [BUNDLE] },
  {
    name: "browser",
    include: ["test/{elements,labpage}/**/*.test.ts", "test/docs.test.ts"],
    globalSetup: [BUNDLE, BROWSER],
  },
];

/** Not part of `npm test`, because installing needs the npm registry. */
const PACKAGE = { name: "package", include: ["test/package/*.test.ts"], hookTimeout: 900_000 };

const EVERY_TEST = ["test/**/*.test.ts"];
const FAST = { name: "fast", include: EVERY_TEST, exclude: [...RUNTIMES, PACKAGE].flatMap(({ include }) => include) };

/** What `npm test` runs. Vitest starts new processes for each project, and each takes seconds to load and warm up. */
const ALL = { name: "all", include: EVERY_TEST, exclude: PACKAGE.include, globalSetup: [BUNDLE, BROWSER] };

/** These reach no other machine, and Node and workerd start sooner with no extra certificates to read. */
const local = (project: object) => ({ ...project, env: { NODE_EXTRA_CA_CERTS: "" } });

export default defineConfig(({ mode }) => ({
  // The example games import the package by its name.
  resolve: { alias: { "evenmatch/boardgame.io": resolve("src/boardgame-io.ts"), evenmatch: resolve("src/index.ts") } },
  test: {
    // Many tests wait on workerd, Chromium or a child process, so even two cores gain from three at once.
    maxWorkers: Math.max(3, Math.floor(availableParallelism() / 2)),
    // No test changes a module's state, so each process loads the source, Playwright and Miniflare only once.
    isolate: false,
    // Battles make much short-lived garbage, and no core is free to help collect it.
    execArgv: ["--min-semi-space-size=32", "--max-semi-space-size=32", "--single-threaded-gc"],
    // Node imports these by itself. Vitest's own modules reach each import through a getter, which slows hot loops.
    server: { deps: { external: [/\/src\/(domain|formats)\//, /\/dist\/node\//] } },
    globalSetup: ["scripts/wasm.ts"],
    setupFiles: ["test/support/setup.ts"],
    // Generous, because no test measures speed and workerd and Chromium start slowly on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    tags: [{ name: "slow", description: "Takes long, so `npm run test:fast` leaves it to `npm test`." }],
    projects: (mode === "all" ? [local(ALL)] : [...[FAST, ...RUNTIMES].map(local), PACKAGE]).map((test) => ({
      extends: true,
      test,
    })),
  },
}));
