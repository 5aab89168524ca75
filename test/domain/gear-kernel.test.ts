import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../src/domain/core/limits.ts";
import { Purpose, Stream, seedKey } from "../../src/domain/core/random.ts";
import { wasmOf } from "../../src/domain/core/wasm.ts";
import { gear } from "../../src/domain/games/gear/index.ts";
import { CATALOGUE } from "../../src/domain/games/gear/rules/catalogue.ts";
import { setupOf } from "../../src/domain/lab/tournament.ts";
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

test("the kernel equals the rules, battle by battle, for any catalogue and options", { tags: "slow" }, () => {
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

test("a whole tally equals the rules' for any roster, by whichever short cut its size calls for", {
  tags: "slow",
}, () => {
  const byRules = { ...gear, kernel: undefined };
  const expectEqualTallies = (request, round) =>
    expect(planFor(gear, request).play(round, round + 1)).toEqual(planFor(byRules, request).play(round, round + 1));
  const rosters = fc.integer({ min: 5, max: 28 }).chain((size) => characters(KERNEL_BOTS, size, size));
  fc.assert(
    fc.property(gearConfigs({ mostItems: 40, mostPool: 8 }), rosters, firstRounds, (config, players, round) => {
      expectEqualTallies({ seed: "roster", config, players }, round);
    }),
    { numRuns: 30 },
  );
  const [players] = fc.sample(characters(KERNEL_BOTS, LIMITS.entrants, LIMITS.entrants), 1);
  expectEqualTallies({ seed: "largest", config: { poolSize: 2 }, players }, 0);
});

test("it does so over several batches, and over counts that fill no whole vector", { tags: "slow" }, () => {
  fc.assert(
    fc.property(
      gearConfigs({ mostItems: 100, mostPool: 18 }),
      characters(KERNEL_BOTS, 1, 1),
      firstRounds,
      fc.oneof(fc.integer({ min: 1, max: 35 }), fc.integer({ min: 125, max: 270 })),
      (config, players, from, rounds) => {
        expect(expectKernelToMatchRules(gear, { seed: "long", config, players }, from, rounds)).toBe(true);
      },
    ),
    { numRuns: 40 },
  );
  expect(expectKernelToMatchRules(gear, readCase("mirror-30.json"), 0, 3000)).toBe(true);
});

describe("a draw that has to be refused is drawn again, as the rules do", () => {
  const seed = "refused";

  /** The first rounds in which a stream's first 16 bits would favour some numbers below `bound`. */
  function refusingRounds(purpose: number, step: number, bound: number) {
    const [key, stream, rounds] = [seedKey(seed), new Stream(), []];
    for (let round = 0; rounds.length < 6; round++) {
      const bits = stream.enter(key, round).open(purpose, step).word() >>> 16;
      if ((bits * bound) % 65_536 < 65_536 % bound) rounds.push(round);
    }
    return rounds;
  }

  test.for([10, 21])("in a pool of %i", (poolSize) => {
    const request = { seed, config: { poolSize }, players: [{ bot: "random" }] };
    const rounds = [
      ...refusingRounds(Purpose.deal, 0, CATALOGUE.length - poolSize + 1),
      ...refusingRounds(Purpose.bot, 0, poolSize),
      ...refusingRounds(Purpose.bot + 1, 3, poolSize - 3),
      ...refusingRounds(Purpose.bot + ((poolSize - 3) % 2), poolSize - 3, 3),
    ];
    for (const round of rounds) expectKernelToMatchRules(gear, request, round - (round % 11), 11);
  });
});

test("the kernel plays beside an optimal bot, whose battles alone go by the rules", () => {
  const request = { players: [{ bot: "optimal" }, {}, { bot: "random" }] };
  expect(expectKernelToMatchRules(gear, request, 0, 20)).toBe(true);
  const choose = vi.spyOn(gear.bots.classic, "choose");
  onTestFinished(() => choose.mockRestore());
  planFor(gear, request).play(0, 1);
  // Five picks in each of its two battles with the optimal bot, and none in its two with the random one.
  expect(choose).toHaveBeenCalledTimes(10);
});

function withoutWasm(run) {
  vi.stubGlobal("WebAssembly", undefined);
  try {
    return run();
  } finally {
    vi.unstubAllGlobals();
  }
}

test("with no WebAssembly, every kind of run gives the same tally", { tags: "slow" }, () => {
  const patches = fc.constantFrom(
    undefined,
    { ban: ["Spare"] },
    { add: [{ name: "New" }] },
    { ban: ["Spare"], add: [{ name: "New" }], config: { order: "snake" } },
  );
  const rosters = fc.oneof(
    characters(KERNEL_BOTS, 1, 4),
    characters(KERNEL_BOTS, 23, 25),
    characters([...KERNEL_BOTS, "optimal"], 2, 4),
  );
  expect(wasmOf("gear")).not.toBeNull();
  fc.assert(
    fc.property(
      gearConfigs({ mostItems: 300 }),
      rosters,
      patches,
      fc.boolean(),
      firstRounds,
      (config, players, patch, isKnockout, from) => {
        const searches = players.some(({ bot }) => bot === "optimal");
        const { slot } = config.items[0];
        const request = {
          seed: "either way",
          players,
          config: {
            ...config,
            items: patch?.ban ? [...config.items, { name: "Spare", slot }] : config.items,
            poolSize: Math.min(config.poolSize, searches ? 5 : 30),
          },
          ...(patch && { patch: { ...patch, ...(patch.add && { add: [{ ...patch.add[0], slot }] }) } }),
          ...(isKnockout && players.length > 1 ? { schedule: "knockout" } : { effects: true }),
        };
        const play = () => planFor(gear, request).play(from, from + (players.length > 4 ? 9 : 37));
        expect(play()).toEqual(withoutWasm(play));
      },
    ),
    { numRuns: 80 },
  );
});

test("with no WebAssembly, a tuning's forecasts are the same", () => {
  fc.assert(
    fc.property(gearConfigs({ mostItems: 40 }), characters(KERNEL_BOTS, 1, 3), firstRounds, (config, players, from) => {
      const setup = setupOf(planFor(gear, { seed: "forecast", config, players }).request);
      const edits = config.items.flatMap((_, item) =>
        [0, 3].slice(item % 3).map((value) => ({ item, stat: "attack", value })),
      );
      const forecast = () => gear.items.forecasts.of(setup, edits, from, 16);
      expect(forecast()).toEqual(withoutWasm(forecast));
    }),
    { numRuns: 25 },
  );
});
