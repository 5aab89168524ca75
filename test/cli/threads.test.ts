import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { tournament } from "../../src/index.ts";
import { readCase } from "../support/cases.ts";
import { startWorker } from "../support/worker.ts";
import { json, run, start } from "./command.ts";

const MIRROR = readCase("mirror-16.json");
const BOTS = ["classic", "random", "power"].map((bot) => ({ name: bot, attack: 5, defense: 5, bot }));

const REQUESTS = {
  "a mirror match": { ...MIRROR, rounds: 300_000 },
  "a roster": { seed: 1, rounds: 10_000 },
  "fewer rounds than threads": { seed: 2, rounds: 3 },
  precision: { ...MIRROR, rounds: 5_000_000, precision: 0.003 },
  "exact mode": { ...MIRROR, rounds: "exact" },
  "a knockout": { seed: 3, rounds: 5000, schedule: "knockout" },
  "a patch": { ...MIRROR, rounds: 5000, patch: { edit: { "Heavy Mace": { attack: 5 } }, ban: ["Keen Dagger"] } },
  "effects and bands": { ...MIRROR, players: BOTS, rounds: 2000, effects: true, bands: { drawRate: [0, 0.5] } },
  "weights, a sweep and effects before and after": {
    ...MIRROR,
    players: BOTS,
    rounds: 300,
    weights: true,
    sweep: { field: "poolSize", values: [4, 8] },
    patch: { ban: ["Keen Dagger"] },
    compareEffects: true,
    groupBy: ["slot"],
  },
  castles: { game: "castles", seed: 4, seats: 3, rounds: 2000, players: [{ bot: "random" }, { bot: "greedy" }] },
  soccer: { game: "soccer", seed: 5, rounds: 6 },
};

/** Node flags that make the command say when it starts a thread. */
const TELL_THREADS = ["--import", "data:text/javascript,process.on('worker',()=>console.error('thread'))"];

let worker: Awaited<ReturnType<typeof startWorker>>;
beforeAll(async () => {
  worker = await startWorker({ vars: { WORK_BUDGET: 1e9 } });
});
afterAll(() => worker.close());

describe("threads", () => {
  test.each(Object.entries(REQUESTS))("give equal JSON on 1, 2 and 7, and in workerd: %s", async (_, input) => {
    const response = await fetch(`${worker.url}/v1/tournaments`, { method: "POST", body: JSON.stringify(input) });
    const expected = await response.json();
    expect(response.status, expected.detail).toBe(200);
    if (input.precision) expect(expected.rounds).toBeLessThan(input.rounds);
    for (const threads of [1, 2, 7]) {
      const result = await json(["tournament", "-", "--threads", threads], { input });
      expect(JSON.stringify(result)).toBe(JSON.stringify(expected));
    }
  });

  test("are started for a small tournament only when asked for", async () => {
    const started = async (...flags) =>
      (await run(["tournament", "--rounds", 10, ...flags], { node: TELL_THREADS })).stderr.split("thread").length - 1;
    expect([await started(), await started("--threads", 1), await started("--threads", 3)]).toEqual([0, 0, 3]);
  });

  test("keep Ctrl-C working while one round takes hours", async () => {
    const input = { game: "castles", players: Array(256).fill({ bot: "mcts" }) };
    const { child, output, ended } = start(["tournament", "-", "--threads", 1], { input, node: TELL_THREADS });
    await expect.poll(() => output.stderr).toBe("thread\n");
    child.kill("SIGINT");
    expect((await ended).signal).toBe("SIGINT");
  });

  test("take over a long run in mid-course, with the same result", async () => {
    const input = { ...MIRROR, rounds: 1_000_000 };
    // Two cores and a clock that races make any run look long, on any machine.
    const pretend = `import os from "node:os"; import { syncBuiltinESMExports } from "node:module";
      os.availableParallelism = () => 2; syncBuiltinESMExports();
      let time = 0; performance.now = () => (time += 100);`;
    const node = [...TELL_THREADS, "--import", `data:text/javascript,${encodeURIComponent(pretend)}`];
    const { stdout, stderr } = await run(["tournament", "-", "--json"], { input, node });
    expect(stderr).toBe("thread\nthread\n");
    expect(JSON.parse(stdout)).toEqual(tournament(input));
  });
});

test("a formula that divides by zero is the library's error on any number of threads", async () => {
  const input = { ...readCase("duel-division.json"), rounds: 1e6 };
  const [one, three] = await Promise.all(
    [1, 3].map((threads) => run(["tournament", "-", "--threads", threads], { input })),
  );
  expect(three).toEqual(one);
  expect(one.code).toBe(2);
  const [, message] = /^error: (.*)\nThe seed was "zero"\.\n$/s.exec(one.stderr);
  expect(() => tournament(input)).toThrow(message);
});
