/** A game that nothing else in the project has heard of gets the whole lab. It is written on the engine's own contract. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import * as defaults from "../../src/domain/core/defaults.ts";
import * as items from "../../src/domain/core/items.ts";
import * as outcome from "../../src/domain/core/outcome.ts";
import * as random from "../../src/domain/core/random.ts";
import { describeGame } from "../../src/domain/description.ts";
import { createEvenmatch } from "../../src/index.ts";
import { readItems } from "../sheets/support.ts";
import { startWorker } from "../support/worker.ts";
import { call, ended, startJob } from "./support/client.ts";

/**
 * Each seat draws a snail, and the one that crawls further wins: its pace and a ten-sided die. The function uses only its
 * argument, so that its text can be put into a Worker.
 */
function snailRace({ withDefaults, itemsInPlay, outcomeOf, openStream, Purpose }) {
  return withDefaults({
    name: "snails",
    title: "Snail race",
    roster: [{ name: "Trainer" }],
    fields: { lists: { items: { fields: { pace: { type: "number", default: 0, min: 0, step: 1 } }, max: 20 } } },
    rows: { items: [{ name: "Ada" }, { name: "Bo" }] },
    price: () => ({ battle: 10, alone: () => 10 }),
    start(context) {
      const stream = openStream(context, Purpose.deal);
      const dice = [stream.below(10), stream.below(10)];
      const order = context.config.items.map((_, index) => index);
      stream.shuffle(order);
      return { dice, snails: order.filter((index) => itemsInPlay(context.config).includes(index)), over: false };
    },
    step: (_context, state) => ({ ...state, over: true }),
    outcome({ config }, { dice, snails, over }) {
      const crawled = dice.map((die, seat) => die + config.items[snails[seat]].pace);
      const first = [0, 1].filter((seat) => crawled[seat] === Math.max(...crawled));
      return over ? { ...outcomeOf(first, crawled, "finish"), used: [[snails[0]], [snails[1]]] } : null;
    },
    endings: ["finish"],
    length: { unit: "races", most: () => 1 },
  });
}

const game = snailRace({ ...defaults, ...items, ...outcome, ...random });
const { tournament, tune } = createEvenmatch({ games: [game] });

const SHEET = "Name;Shell;PACE\nAda;brown;3\nBo;grey;3\nCy;brown;3\nDi;pink;3\nEd;grey;3\nTurbo;red;13\n";
const TURBO = 5;
const sheet = readItems(new TextEncoder().encode(SHEET), describeGame(game));
const request = { game: "snails", seed: "garden", rounds: 3000, config: { items: sheet.entries } };

test("its items come from a sheet", () => {
  expect(sheet.problems).toEqual([]);
  expect(sheet.entries).toHaveLength(6);
  expect(sheet.entries[TURBO]).toEqual({ name: "Turbo", pace: 13 });
});

test("a tournament and its effects find the snail that cannot lose", () => {
  const { items, effects } = tournament({ ...request, effects: true });
  expect(items[TURBO].score).toBe(1);
  expect(effects[0].name).toBe("Turbo");
  expect(effects[0].score.estimate).toBeCloseTo(0.5, 1);
});

test("a patch slows it, or bans it", () => {
  expect(tournament({ ...request, patch: { edit: { Turbo: { pace: 3 } } } }).items[TURBO].score).toBeCloseTo(0.5, 1);
  expect(tournament({ ...request, patch: { ban: ["Turbo"] } }).items[TURBO].dealt).toBe(0);
});

test("a tuning slows that snail", () => {
  const bands = { itemEffect: [-0.2, 0.2] };
  const { found, edits, tuned } = tune({ ...request, bands }, { workBudget: 3_000_000 });
  expect(found).toBe(true);
  expect(edits.find(({ name }) => name === "Turbo").to).toBeLessThan(7);
  expect(tournament(tuned).bands.verdict).toBe("inside");
});

test("a Worker that is handed it lists its fields, and runs it as a job", async () => {
  const folder = mkdtempSync(join(tmpdir(), "evenmatch-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const load = (file) => `require(${JSON.stringify(resolve(file))})`;
  const core = ["defaults", "items", "outcome", "random"].map((name) => `...${load(`src/domain/core/${name}.ts`)}`);
  const entry = join(folder, "worker.js");
  writeFileSync(
    entry,
    `const game = (${snailRace})({ ${core} });
    const mode = { access: "open", authorize() {}, pace: ${load("worker/jobs/pace.ts")}.LOCAL_PACE };
    const worker = ${load("worker/handler.ts")}.workerFor([game], () => mode);
    export default worker;
    export const { Ledger } = worker;`,
  );
  const { url, close } = await startWorker({ entry, vars: { SHARD_WORK: 50_000 } });
  onTestFinished(close);

  expect((await call(`${url}/v1/games`)).body.games).toMatchObject([{ name: "snails", fields: game.fields }]);
  const whole = { ...request, effects: true, patch: { edit: { Turbo: { pace: 5 } } } };
  const { result } = await ended(await startJob(url, whole));
  expect(JSON.stringify(result)).toBe(JSON.stringify(tournament(whole)));
});
