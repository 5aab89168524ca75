import fc from "fast-check";
import { expect, test } from "vitest";
import { duel } from "../../src/domain/games/duel/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { tournamentWithin } from "../../worker/budget.ts";
import { duels } from "./arbitraries.ts";
import { attempt, RARELY_ENDLESS, readJson } from "./support.ts";

const priceOf = (request) => planTournament([duel], request).workPerRound;
/** On a host whose budget is just what the request is charged. */
function runOnBudget(request) {
  const plan = planTournament([duel], request);
  return attempt(() => tournamentWithin(plan.rounds * plan.workPerRound, plan));
}

test("the price follows how long fights last, and not how long they may", () => {
  const mirror = readJson("test/cases/duel-mirror.json");
  const priceWith = (changes) => priceOf({ ...mirror, config: { ...mirror.config, ...changes } });
  expect(priceWith({ maxTurns: 10_000 })).toBe(priceWith({}));
  expect(priceWith({ stats: { ...mirror.config.stats, hp: 1e6 } })).toBeGreaterThan(15 * priceWith({}));
});

test("a run whose pilot misled is stopped where there is a budget, and played elsewhere", () => {
  expect(runOnBudget(RARELY_ENDLESS)).toContain("The run was stopped, because it took far more work");
  expect(planTournament([duel], RARELY_ENDLESS).run().seats[0].timeouts).toBeGreaterThan(0);
});

test("so is one whose fights the kernel keeps handing to the interpreter", () => {
  const config = { stats: { hp: 100 }, start: "a.huge = 1e200", strike: "a.huge += 1; b.hp -= 1d20" };
  expect(runOnBudget({ game: "duel", seed: 1, rounds: 100_000, config })).toContain("The run was stopped");
});

test("ordinary generated games are not stopped", { tags: "slow" }, () => {
  const results = fc.sample(duels, { numRuns: 25, seed: 1 }).map((request) => {
    const rounds = attempt(() => Math.ceil(200_000 / priceOf(request)));
    return typeof rounds === "string" ? rounds : runOnBudget({ ...request, seed: 1, rounds });
  });
  expect(results.filter((result) => typeof result !== "string").length).toBeGreaterThan(12);
  expect(results.filter((result) => String(result).includes("was stopped"))).toEqual([]);
});
