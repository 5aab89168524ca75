import fc from "fast-check";
import { expect, test } from "vitest";
import { Stream, seedKey } from "../../src/domain/core/random.ts";
import { equilibrium } from "../../src/domain/core/statistics/equilibrium.ts";
import { tournament } from "../../src/index.ts";
import { seeds, soFar, tableTournament } from "./support.ts";

const shares = ({ equilibrium }) => equilibrium.map(({ entrant, share }) => [entrant, share]);
const ring = (size) => (a, b) => ((a + 1) % size === b ? 1 : (b + 1) % size === a ? -1 : 0);

function expectFinite(result) {
  JSON.stringify(result, (key, value) => {
    if (typeof value === "number") expect(value, key).toSatisfy(Number.isFinite);
    return value;
  });
  expect(result.findings.join(" ")).not.toMatch(/NaN|undefined|Infinity/);
}

test("rock-paper-scissors has one cycle, equal ratings and an even mixture", () => {
  const result = tableTournament(ring(3), [0, 1, 2]);
  expect(result.cycles).toEqual([[0, 1, 2]]);
  expect(shares(result)).toEqual([0, 1, 2].map((entrant) => [entrant, 0.333333]));
  expect(result.standings.map(({ rating }) => rating)).toEqual([1500, 1500, 1500]);
  expect(result.findings.join(" ")).toContain("Hand 0 beats Hand 1, Hand 1 beats Hand 2 and Hand 2 beats Hand 0");
  expectFinite(result);
});

test("a longer ring is found where there is no short one", () => {
  expect(tableTournament(ring(5), seeds(5)).cycles).toEqual([[0, 1, 2, 3, 4]]);
});

test("an entrant that always wins is the whole mixture", () => {
  const result = tableTournament((a, b) => a - b, [1, 3, 2], { precision: 0.1, bands: { playerScore: [0.4, 0.6] } });
  expect([result.cycles, shares(result)]).toEqual([[], [[1, 1]]]);
  expect(result.findings.join(" ")).toContain("Hand 3 dominates");
  expectFinite(result);
});

test("when all is drawn, the mixture is even", () => {
  const result = tableTournament(() => 0, seeds(4), { patch: { players: { "Hand 0": { hand: 9 } } } });
  expect([result.cycles, shares(result)]).toEqual([[], seeds(4).map((entrant) => [entrant, 0.25])]);
  expectFinite(result);
});

test("a single round of every feature is finite", () => {
  const bands = { seatScore: [0.4, 0.6], playerScore: [0.4, 0.6], itemEffect: [-0.1, 0.1], drawRate: [0, 0.1] };
  for (const schedule of ["round-robin", "knockout"]) {
    expectFinite(tournament({ seed: 1, rounds: 1, schedule, bands, precision: 0.1, patch: { ban: ["Limp Leek"] } }));
  }
});

test("luck among equals makes no cycles", () => {
  const players = seeds(8).map(() => ({ bot: "random" }));
  const runs = seeds(40).map((seed) => soFar({ seed, rounds: 300, players, schedule: "knockout" }));
  expect(runs.flatMap(({ cycles }) => cycles)).toEqual([]);
});

test("nobody beats the equilibrium of any table", () => {
  const sizes = fc.oneof(
    { weight: 30, arbitrary: fc.integer({ min: 1, max: 12 }) },
    { weight: 1, arbitrary: fc.constant(256) },
  );
  const property = fc.property(sizes, fc.constantFrom(2, 3, 1001), fc.nat(), (size, levels, seed) => {
    const stream = new Stream().enter(seedKey("tables"), seed).open(0, 0);
    const scores = seeds(size).map(() => seeds(size).map(() => 0.5));
    for (const i of seeds(size)) {
      for (const j of seeds(i)) {
        scores[i][j] = stream.below(levels) / (levels - 1);
        scores[j][i] = 1 - scores[i][j];
      }
    }
    const mixture = equilibrium(scores);
    expect(mixture.reduce((sum, share) => sum + share)).toBeCloseTo(1, 9);
    const best = Math.max(...scores.map((row) => row.reduce((sum, score, j) => sum + score * mixture[j], 0)));
    expect(best).toBeLessThan(0.5 + 1e-7);
  });
  fc.assert(property, { seed: 4, numRuns: 150 });
});
