/** Requests whose set-up, text or memory was once not counted. `npm run bench -- limits` searches for others. */
import { expect, test } from "vitest";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { battle } from "../../src/index.ts";
import { createApp } from "../../worker/app.ts";
import { consume } from "../../worker/jobs/consumer.ts";
import { readCase } from "../support/cases.ts";
import { highCard } from "../support/toy.ts";

const caseOf = (name) => readCase(`faults/worker/${name}.json`);

async function post(route, request, workBudget) {
  const init = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await createApp(BUILT_IN_GAMES, { workBudget }).request(`/v1/${route}`, init);
  return [response.status, (await response.json()).detail];
}

test.each(["battle-transcript", "battle-transcript-escapes"])("%s is told in part, and played to its end", (name) => {
  const request = caseOf(name);
  const { transcript, outcome } = battle({ ...request, config: { ...request.config, maxTurns: 200 } });
  expect(transcript.join("\n").length).toBeLessThan(3_200_000);
  expect(transcript.at(-2)).toMatch(/too long to tell in full/);
  expect(outcome.reason).toBe("timeout");
});

test.each([
  ["plans", "plan-compile-sweep"],
  ["plans", "plan-branches-sweep8"],
  ["tournaments", "weights-canuse"],
])("/v1/%s stops setting up %s once that passes the budget", async (route, name) => {
  expect(await post(route, caseOf(name), 500_000)).toEqual([422, expect.stringMatching(/^Setting this up takes over/)]);
});

test("a gauntlet whose figures would not fit in a Worker is refused before it is played", async () => {
  const rows = (count) => Array.from({ length: count }, (_, at) => ({ name: `Row ${count} ${at}` }));
  const config = { stats: { hp: 5 }, damage: "1d6", metrics: { turns: "turn", lead: "a.hp - b.hp" } };
  const request = { game: "duel", rounds: 1, config, players: rows(127), opponents: rows(129) };
  expect(await post("tournaments", request, 25e6)).toEqual([422, expect.stringMatching(/fit in the server's memory/)]);
});

test("a sweep of a long catalogue is refused for the price of setting it up", { tags: "slow" }, async () => {
  const refusal = expect.stringMatching(/^Setting this up is [\d,]+ units of work, and one request may do 500,000/);
  expect(await post("tournaments", caseOf("sweep-items"), 500_000)).toEqual([422, refusal]);
});

test("a tuning is charged for compiling branches that come to no instruction", { tags: "slow" }, async () => {
  expect(await post("tunings", caseOf("tune-branches"), 2_000_000)).toEqual([
    422,
    expect.stringMatching(/^Setting this up takes over/),
  ]);
});

/** A game with this much set-up, which notes when it builds a kernel. */
function watched(setUp) {
  const built = [];
  const game = {
    ...highCard,
    price: () => ({ setUp, battle: 10, alone: () => 10 }),
    kernel({ entrants }) {
      built.push(entrants[0].skill);
      return null;
    },
  };
  return { game, built };
}

test("a sweep keeps its values' kernels only while they are small, and has the same figures either way", () => {
  const request = { seed: 1, rounds: 20, sweep: { field: "skill", values: [1, 2, 3] } };
  const [small, large] = [10, 2_000_000].map((setUp) => {
    const { game, built } = watched(setUp);
    const plan = planTournament([game], request);
    plan.play(0, 5);
    built.length = 0;
    return { result: plan.run(), built };
  });
  expect([small.built, large.built]).toEqual([[], [1, 2, 3]]);
  expect(large.result).toEqual(small.result);
});

test.each([
  [10, [true, true, false]],
  [3_000_000, [true, true, true]],
])("a consumer keeps plans by their size: with a set-up of %d, it asks for requests %j", async (setUp, expected) => {
  const asked = [];
  const ledger = {
    claim({ from, to }, { needsRequest }) {
      asked.push(needsRequest);
      return { kind: "tournament", request: '{"seed": 1, "rounds": 5}', shard: { from, to }, allowed: 1e6 };
    },
    merge() {},
  };
  const env = { LEDGERS: { getByName: () => ledger } };
  const messages = ["a", "b", "a"].map((job) => ({ body: { job: job + setUp, from: 0, to: 5 }, attempts: 1 }));
  await consume({ messages } as never, env as never, [watched(setUp).game]);
  expect(asked).toEqual(expected);
});
