import fc from "fast-check";
import { expect, test } from "vitest";
import { runInBlocks } from "../../src/domain/core/accumulator.ts";
import { roundRobin, seatingsOf } from "../../src/domain/engine/round-robin.ts";
import { gear } from "../../src/domain/games/gear/index.ts";
import { setupOf } from "../../src/domain/lab/tournament.ts";
import { planFor } from "../../src/domain/tournament-plan.ts";
import { characters, gearConfigs, KERNEL_BOTS } from "../support/gear.ts";

function expectEqualTallies(request: object, from: number, to: number) {
  const field = setupOf(planFor(gear, request).request);
  const onLadder = runInBlocks(gear.kernel(field).roundRobin(seatingsOf(field).seatings(0)));
  const oneByOne = runInBlocks(roundRobin(gear, field, gear.kernel(field)));
  expect(onLadder(from, to)).toEqual(oneByOne(from, to));
  expect(onLadder(to, to + 1)).toEqual(oneByOne(to, to + 1));
}

test("a strength model's tallies and records equal those of the battles counted one by one", { tags: "slow" }, () => {
  const rosters = fc.subarray(KERNEL_BOTS, { minLength: 1 }).chain((bots) => characters(bots, 24, 30));
  fc.assert(
    fc.property(gearConfigs({ mostItems: 60 }), rosters, fc.nat(), (config, players, from) => {
      expectEqualTallies({ seed: "strength model", players, config: { ...config, minDamage: null } }, from, from + 40);
    }),
    { numRuns: 80 },
  );
});

test("also with 256 entrants who all differ, one of them alone with its bot", { tags: "slow" }, () => {
  const players = Array.from({ length: 256 }, (_, entrant) => ({
    attack: ((entrant * 37) % 1009) / 100,
    bot: entrant === 100 ? "random" : KERNEL_BOTS[(entrant % 2) * 2],
  }));
  expectEqualTallies({ seed: "strength model", players }, 0, 20);
});

test("a floor on damage has no strength model", () => {
  const field = setupOf(planFor(gear, { players: Array(24).fill({}), config: { minDamage: 0 } }).request);
  expect(gear.kernel(field).roundRobin(seatingsOf(field).seatings(0))).toBeNull();
});
