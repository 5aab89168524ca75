import fc from "fast-check";
import { expect, test } from "vitest";
import { gear } from "../../src/domain/games/gear/index.ts";
import { playerOf } from "../../src/domain/tournament/format.ts";
import { ladderCounting } from "../../src/domain/tournament/ladder/counting.ts";
import { fieldOf, planFor } from "../../src/domain/tournament/plan.ts";
import { roundRobin } from "../../src/domain/tournament/round-robin.ts";
import { characters, gearConfigs, KERNEL_BOTS } from "../support/gear.ts";

function expectEqualTallies(request: object, from: number, to: number) {
  const field = fieldOf(planFor(gear, request).request);
  const onLadder = playerOf(ladderCounting(gear, field, gear.kernel(field)));
  const oneByOne = playerOf(roundRobin(gear, field, gear.kernel(field)));
  expect(onLadder(from, to)).toEqual(oneByOne(from, to));
  expect(onLadder(to, to + 1)).toEqual(oneByOne(to, to + 1));
}

test("a ladder's tallies and records equal those of the battles counted one by one", () => {
  const rosters = fc.subarray(KERNEL_BOTS, { minLength: 1 }).chain((bots) => characters(bots, 12, 22));
  fc.assert(
    fc.property(gearConfigs({ mostItems: 60 }), rosters, fc.nat(), (config, players, from) => {
      expectEqualTallies({ seed: "ladder", players, config: { ...config, minDamage: null } }, from, from + 40);
    }),
    { numRuns: 150 },
  );
});

test("also with 256 entrants who all differ, one of them alone with its bot", () => {
  const players = Array.from({ length: 256 }, (_, entrant) => ({
    attack: ((entrant * 37) % 1009) / 100,
    bot: entrant === 100 ? "random" : KERNEL_BOTS[(entrant % 2) * 2],
  }));
  expectEqualTallies({ seed: "ladder", players }, 0, 20);
});

test("a floor on damage has no ladder", () => {
  const field = fieldOf(planFor(gear, { players: Array(12).fill({}), config: { minDamage: 0 } }).request);
  expect(ladderCounting(gear, field, gear.kernel(field))).toBeNull();
});
