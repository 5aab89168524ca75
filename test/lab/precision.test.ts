import { expect, test } from "vitest";
import { SampleEstimator } from "../../src/domain/core/statistics/estimator.ts";
import { evenSample } from "../../src/domain/core/statistics/intervals.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { STOPPING_WIDENING, stagesFor } from "../../src/domain/lab/precision.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { tournament } from "../../src/index.ts";
import { covers, expectAbout95, inShards, MIRROR_16, seeds, tableTournament } from "./support.ts";

test("stops at the first stage where every seat and entrant is narrow enough", () => {
  const request = { seed: 1, rounds: 1_000_000, precision: 0.005 };
  const result = tournament(request);
  const plan = planTournament(BUILT_IN_GAMES, request);
  for (const { score } of [...result.seats, ...result.standings])
    expect(score.high - score.low).toBeLessThanOrEqual(0.01);
  expect(result.precision.met).toBe(true);
  const stage = plan.stages.indexOf(result.rounds);
  expect(plan.canStop(plan.play(0, plan.stages[stage - 1]))).toBe(false);
});

test("stops at the same round however the stages are split", () => {
  const request = { ...MIRROR_16, precision: 0.004 };
  const whole = tournament(request);
  expect(whole.rounds).toBeLessThan(100_000);
  for (const sizes of [[997], [4000, 13, 9000]]) expect(inShards(request, sizes)).toEqual(whole);
});

test("says so when the cap comes first", () => {
  const { rounds, precision, findings } = tournament({ ...MIRROR_16, rounds: 500, precision: 0.001 });
  expect([rounds, precision.met]).toEqual([500, false]);
  expect(findings[0]).toMatch(/not yet to ±0.001. That takes about [45]\d0,000 rounds/);
});

test("without a cap, it plays as long as the precision needs", () => {
  expect(tournament({ seed: 1, players: [{}], precision: 0.003 }).precision.met).toBe(true);
});

test("an all-win run stops early, with an interval that has width", () => {
  const { rounds, seats } = tableTournament(() => 1, [0], { rounds: 100_000, precision: 0.01 });
  expect(rounds).toBeLessThan(400);
  expect(seats[0].score).toMatchObject({ estimate: 1, high: 1 });
  expect(seats[0].score.low).toBeLessThan(0.99);
});

test("intervals cover the exact score about 95% of the time", { tags: "slow" }, () => {
  const runs = seeds(400).map((seed) => tournament({ ...MIRROR_16, seed, precision: 0.02 }));
  expect(new Set(runs.map(({ rounds }) => rounds)).size).toBeGreaterThan(1);
  expectAbout95(runs.map(({ seats }) => covers(seats[0].score, 0.86198177)));
});

/** The chance that a coin's run stops with an interval that covers its bias, summed over every path. */
function coverageOf(bias: number, precision: number): number {
  const gauge = new SampleEstimator(STOPPING_WIDENING);
  let running = [1];
  let covered = 0;
  for (const end of stagesFor(precision, 1e6)) {
    while (running.length <= end)
      running = [...running, 0].map((chance, wins) => chance * (1 - bias) + (running[wins - 1] ?? 0) * bias);
    running = running.map((chance, wins) => {
      if (chance < 1e-12) return 0;
      const interval = gauge.score(evenSample(end, 1, BigInt(wins), BigInt(wins)));
      if (interval.high - interval.low > 2 * precision) return chance;
      if (covers(interval, bias)) covered += chance;
      return 0;
    });
    if (running.every((chance) => chance === 0)) break;
  }
  return covered;
}

test.each([0.1, 0.05, 0.03])(
  "at precision %f, stopping leaves no coin's coverage much below 95%",
  { tags: "slow" },
  (precision) => {
    const coverages = seeds(50).map((step) => coverageOf((step + 1) / 100, precision));
    expect(Math.min(...coverages)).toBeGreaterThan(0.93);
    expect(coverages.reduce((sum, each) => sum + each) / coverages.length).toBeGreaterThan(0.95);
  },
);
