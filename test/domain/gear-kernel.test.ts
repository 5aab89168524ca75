import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/domain/core/limits.ts";
import { gear } from "../../src/domain/games/gear/index.ts";
import { planFor } from "../../src/domain/tournament-plan.ts";
import { readCase } from "../support/cases.ts";
import { conformance, expectKernelToMatchRules } from "../support/conformance.ts";
import { characters, gearConfigs, KERNEL_BOTS } from "../support/gear.ts";

conformance(gear, fc.record({ players: characters(KERNEL_BOTS, 2, 2), config: gearConfigs({ mostItems: 60 }) }));
conformance(
  gear,
  fc.record({ players: characters(["optimal", "classic"], 2, 2), config: gearConfigs({ mostItems: 40, mostPool: 7 }) }),
  10,
);

const firstRounds = fc.oneof(fc.nat(1000), fc.constant(2 ** 32 - 2), fc.constant(10 ** 12));

test("the kernel equals the rules, battle by battle, for any catalogue and options", () => {
  fc.assert(
    fc.property(
      gearConfigs(),
      characters(KERNEL_BOTS, 1, 4),
      fc.string(),
      firstRounds,
      (config, players, seed, from) => {
        expect(expectKernelToMatchRules(gear, { seed, config, players }, from, 5)).toBe(true);
      },
    ),
    { numRuns: 300 },
  );
});

test("a whole tally equals the rules' for any roster, by whichever short cut its size calls for", () => {
  const byRules = { ...gear, kernel: undefined };
  const expectEqualTallies = (request, round) =>
    expect(planFor(gear, request).play(round, round + 1)).toEqual(planFor(byRules, request).play(round, round + 1));
  const rosters = fc.integer({ min: 5, max: 24 }).chain((size) => characters(KERNEL_BOTS, size, size));
  fc.assert(
    fc.property(gearConfigs({ mostItems: 40, mostPool: 8 }), rosters, firstRounds, (config, players, round) => {
      expectEqualTallies({ seed: "roster", config, players }, round);
    }),
    { numRuns: 30 },
  );
  const [players] = fc.sample(characters(KERNEL_BOTS, LIMITS.entrants, LIMITS.entrants), 1);
  expectEqualTallies({ seed: "largest", config: { poolSize: 2 }, players }, 0);
});

test("it does so on long mirror matches too, which have a loop of their own", () => {
  fc.assert(
    fc.property(
      gearConfigs({ mostItems: 100 }),
      characters(KERNEL_BOTS, 1, 1),
      firstRounds,
      (config, players, from) => {
        expect(expectKernelToMatchRules(gear, { seed: "long", config, players }, from, 520)).toBe(true);
      },
    ),
    { numRuns: 40 },
  );
  expect(expectKernelToMatchRules(gear, readCase("mirror-30.json"), 0, 10_000)).toBe(true);
});

test("the rules play a field that has an optimal bot", () => {
  expect(expectKernelToMatchRules(gear, { players: [{ bot: "optimal" }, {}] }, 0, 1)).toBe(false);
});
