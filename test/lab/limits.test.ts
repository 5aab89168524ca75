/** Requests that once cost far more than they were charged. `npm run bench -- limits` searches for others. */
import { expect, onTestFinished, test, vi } from "vitest";
import { gear } from "../../src/domain/games/gear/index.ts";
import { Memo } from "../../src/domain/games/gear/rules/optimal.ts";
import { planFor } from "../../src/domain/tournament-plan.ts";
import { tournament } from "../../src/index.ts";
import { checkTournamentFits } from "../../worker/budget.ts";
import { readCase } from "../support/cases.ts";

function spyOn(object, method) {
  const spy = vi.spyOn(object, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test("a draft with too many positions is refused before it fills the memory, and a smaller one is solved", {
  tags: "slow",
}, () => {
  const request = readCase("faults/exact-discard-13.json");
  expect(() => tournament(request)).toThrow(/^\/rounds: .*more than 1,048,576 positions/);
  const config = { ...request.config, poolSize: 9, items: request.config.items.slice(0, 9) };
  expect(tournament({ ...request, config }).seats[0].score.estimate).toBeCloseTo(0.5, 7);
});

test("a deal that costs too much is refused with its work and the limit", () => {
  expect(() => tournament(readCase("faults/exact-one-deal-refused.json"))).toThrow(
    /one deal is [\d,]+ units of work, and the limit of exact mode is 30,000,000 a deal/,
  );
});

test("exact mode searches each position once, however many of the optimal bot's picks tie", () => {
  const request = readCase("faults/exact-optimal-tank-12.json");
  const config = { ...request.config, poolSize: 8, items: request.config.items.slice(0, 8) };
  const solved = spyOn(Memo.prototype, "add");
  planFor(gear, { ...request, config }).play(0, 1);
  expect(solved.mock.calls.length).toBeGreaterThan(0);
  expect(new Set(solved.mock.calls.map(([position]) => position)).size).toBe(solved.mock.calls.length);
});

test("exact mode's examples draft once for each two bots, as its price assumes", () => {
  const items = [1, 2, 3, 4].map((attack) => ({ name: `Boot ${attack}`, slot: "foot", attack }));
  const players = Array.from({ length: 20 }, (_, attack) => ({ attack, bot: "optimal" }));
  const plan = planFor(gear, { rounds: "exact", players, config: { items, poolSize: 4 } });
  const choose = spyOn(gear.bots.optimal, "choose");
  expect(plan.result(plan.play(0, 1)).examples.length).toBeGreaterThan(0);
  expect(choose).toHaveBeenCalledTimes(4);
});

test("the budget counts the building of a large result, and still takes all the rounds that it did", () => {
  const plan = planFor(gear, readCase("faults/256-entrants-1-round.json"));
  expect(plan.workPerRound).toBeLessThan(10_000);
  expect(() => checkTournamentFits(plan, 100_000, true)).toThrow(/result for this many entrants is 979,200 units/);

  const rounds = Math.floor(25_000_000 / plan.workPerRound);
  expect(() => checkTournamentFits(planFor(gear, { ...plan.request, rounds }), 25_000_000, true)).not.toThrow();
});
