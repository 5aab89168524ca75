import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import autoBattler from "../../examples/games/auto-battler.ts";
import caravan from "../../examples/games/caravan.ts";
import firefighters from "../../examples/games/firefighters.ts";
import kuhnPoker from "../../examples/games/kuhn-poker.ts";
import pig from "../../examples/games/pig.ts";
import ticTacToe from "../../examples/games/tic-tac-toe.ts";
import adapted from "../../examples/games/tic-tac-toe-boardgame.ts";
import { expectKernelToMatchRules } from "../support/conformance.ts";
import { errorsFrom, labOf } from "./support.ts";

describe("the examples give the published figures", () => {
  test.each([
    ["as rules", ticTacToe, 50_000],
    ["through boardgame.io", adapted, 1200],
  ])(
    "in random tic-tac-toe %s, the first player wins 737 and draws 160 of 1,260",
    { tags: "slow" },
    (_, game, rounds) => {
      const { seats, endings } = labOf(game).tournament({ rounds, players: [{}] });
      expect(errorsFrom(737 / 1260, seats[0].wins / rounds, rounds)).toBeLessThan(3);
      expect(errorsFrom(363 / 1260, seats[1].wins / rounds, rounds)).toBeLessThan(3);
      expect(errorsFrom(160 / 1260, endings.draw / rounds, rounds)).toBeLessThan(3);
    },
  );

  test("in Pig, holding at 20, the first player wins 0.5347", { tags: "slow" }, () => {
    const { seats } = labOf(pig).tournament({ rounds: 200_000, players: [{}] });
    expect(errorsFrom(0.5347, seats[0].score.estimate, 200_000)).toBeLessThan(3);
  });

  test("in random Kuhn poker, the first player gains an eighth of a chip", () => {
    const [{ low, high }] = labOf(kuhnPoker).tournament({ rounds: 100_000, players: [{}] }).metrics.chips.seats;
    expect([low < 1 / 8, high > 1 / 8, high - low < 0.02]).toEqual([true, true, true]);
  });
});

test.each([
  [ticTacToe, { players: [{}, { bot: "mcts", playouts: 10 }] }],
  [kuhnPoker, { players: [{}, { bot: "honest" }, { bot: "mcts", playouts: 10 }] }],
  [pig, { players: [{}, { holdAt: 5 }] }],
  [autoBattler, {}],
  [caravan, { players: [{}, { bot: "greedy" }] }],
  [firefighters, { players: [{ bot: "greedy" }, { bot: "mcts", playouts: 5 }] }],
])("the kernel of example %# plays what its rules play, audited or not", { tags: "slow" }, (game, request) => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom(0, 12, 8188, 2 ** 40), (seed, round) => {
      expect(expectKernelToMatchRules(game, { seed, ...request }, round, 8)).toBe(true);
    }),
    { numRuns: 6 },
  );
});

test("tune evens Pig's seats by a head start", { tags: "slow" }, () => {
  const { found, tuned } = labOf(pig).tune(
    { players: [{}], bands: { seatScore: [0.49, 0.51] }, tuning: { vary: ["headStart"] } },
    { workBudget: 8_000_000 },
  );
  expect(found).toBe(true);
  expect(tuned.config.headStart).toBeGreaterThan(1);
  const { score } = labOf(pig).tournament({ ...tuned, seed: "another", rounds: 100_000 }).seats[0];
  expect(Math.abs(score.estimate - 0.5)).toBeLessThan(0.012);
});

test("the manual shows Pig and its gate as they are", () => {
  const page = readFileSync("docs/tutorial.md", "utf8");
  for (const file of ["pig.ts", "pig-gate.json"])
    expect(page).toContain(readFileSync(`examples/games/${file}`, "utf8"));
});

test("the lab finds the planted unit of the auto-battler's sheet, and tune mends it", { tags: "slow" }, () => {
  const rows = readFileSync("examples/games/units.csv", "utf8").trim().split("\n").slice(1);
  const items = rows
    .map((row) => row.split(","))
    .map(([name, attack, health, armor]) => ({ name, attack: +attack, health: +health, armor: +armor }));
  const request = { players: [{}], config: { items }, bands: { itemEffect: [-0.15, 0.15] }, rounds: 2000 };
  const { tournament, tune } = labOf(autoBattler);
  const flagged = (asked) => tournament(asked).effects.flatMap(({ name, flag }) => (flag ? name : []));
  expect(flagged(request)).toEqual(["Ogre"]);

  const { found, edits, tuned } = tune(request, { workBudget: 5_000_000 });
  expect([found, new Set(edits.map(({ name }) => name))]).toEqual([true, new Set(["Ogre"])]);
  expect(tournament({ ...tuned, seed: "another", rounds: 6000 }).bands.verdict).toBe("inside");
});
