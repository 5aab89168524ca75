import fc from "fast-check";
import { expect, test } from "vitest";
import { castles } from "../../src/domain/games/castles/index.ts";
import { conformance, expectKernelToMatchRules } from "../support/conformance.ts";

const configs = fc.record(
  {
    contested: fc.constantFrom("nobody", "holder"),
    castleSupply: fc.integer({ min: 1, max: 36 }),
    knightStrength: fc.oneof(fc.integer({ min: 1, max: 8 }), fc.constant(1_000_000)),
    controlStrength: fc.oneof(fc.integer({ min: 1, max: 12 }), fc.constant(1_000_000)),
    castlesToWin: fc.oneof(fc.integer({ min: 1, max: 10 }), fc.constantFrom(37, 64, 65, 1_000_000)),
  },
  { requiredKeys: [] },
);

const playersOf = (...bots: string[]) =>
  fc.array(fc.record({ bot: fc.constantFrom(...bots), playouts: fc.integer({ min: 1, max: 150 }) }), {
    minLength: 2,
    maxLength: 4,
  });

conformance(castles, fc.record({ players: playersOf("random", "greedy", "mcts"), config: configs }), 15);

test.each([
  { bots: ["random"], rounds: 4, numRuns: 150 },
  { bots: ["greedy", "random"], rounds: 1, numRuns: 40 },
  { bots: ["mcts", "random"], rounds: 1, numRuns: 60 },
])("the kernel plays $bots as the rules do", { tags: "slow" }, ({ bots, rounds, numRuns }) => {
  const requests = fc.record({
    seed: fc.string(),
    seats: fc.constantFrom(2, 3, 4),
    players: playersOf(...bots),
    config: configs,
  });
  fc.assert(
    fc.property(requests, fc.oneof(fc.nat(), fc.constant(2 ** 32 - 2)), (request, firstRound) => {
      expect(expectKernelToMatchRules(castles, request, firstRound, rounds)).toBe(true);
    }),
    { numRuns },
  );
});
