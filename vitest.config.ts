import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Most tests wait on workerd, Chromium or a child process, so even two cores gain from two at once.
    maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
    setupFiles: ["test/support/setup.ts"],
    // Generous, because no test measures speed and workerd and Chromium start slowly on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    projects: [
      { extends: true, test: { name: "product", include: ["test/**/*.test.ts"], exclude: ["test/package/**"] } },
      // Apart, because installing needs the registry, and packing rebuilds dist under the other tests.
      { extends: true, test: { name: "package", include: ["test/package/*.test.ts"], hookTimeout: 900_000 } },
    ],
  },
});
