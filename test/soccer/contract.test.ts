import fc from "fast-check";
import { expect, test } from "vitest";
import { soccer } from "../../src/domain/games/soccer/index.ts";
import { conformance, expectKernelToMatchRules } from "../support/conformance.ts";
import { BOT_NAMES, setups } from "./support.ts";

conformance(soccer, setups(1500), 20);

test("the kernel plays as the rules do, over any options", { tags: "slow" }, () => {
  fc.assert(
    fc.property(setups(3000), fc.string(), fc.maxSafeNat(), (setup, seed, round) => {
      expect(expectKernelToMatchRules(soccer, { seed, ...setup }, Math.min(round, 1e12), 2)).toBe(true);
    }),
    { numRuns: 40 },
  );
});

test("the kernel plays as the rules do, in whole matches between all the bots", () => {
  const players = BOT_NAMES.map((bot) => ({ bot }));
  expect(expectKernelToMatchRules(soccer, { seed: "all", players }, 0, 1)).toBe(true);
});
