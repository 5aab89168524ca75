/** Ledgers outlive deployments, so every later version must open the ones in test/fixtures. */

import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { mergeTallies } from "../../src/domain/core/tally.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { decodeTally, encodeTally } from "../../src/formats/tally.ts";
import { builds, tournament, tune } from "../../src/index.ts";
import { fixturePath } from "../support/cases.ts";
import { call, ended, expectProblem } from "./support/client.ts";
import { startProbedWorker } from "./support/probe.ts";

let worker: Awaited<ReturnType<typeof startProbedWorker>>;
beforeAll(async () => {
  worker = await startProbedWorker();
});
afterAll(() => worker.close());

const fixture = (name: string, version = "v1") => readFileSync(fixturePath(`${version}/ledger/${name}.sql`), "utf8");
const rowOf = (name: string) => new RegExp(`(?<=\\('${name}', 0, CAST\\(').*(?=' AS BLOB)`);
const stored = (dump: string, name: string) => JSON.parse(rowOf(name).exec(dump)[0].replaceAll("''", "'"));

async function restore(dump: string) {
  const { id } = stored(dump, "record");
  await worker.probe("load", id, dump);
  return `${worker.url}/v1/jobs/${id}`;
}

test("a finished job keeps its result", async () => {
  const dump = fixture("done");
  const { body } = await call(await restore(dump));
  expect(body).toMatchObject({ status: "done", progress: { done: 1000, total: 1000 } });
  expect(body.result).toEqual(stored(dump, "result"));
});

test.each(["tuning-done", "builds-done"])("a finished search, %s, keeps its result", async (name) => {
  const dump = fixture(name, "v3");
  const { kind, progress } = stored(dump, "record");
  const { body } = await call(await restore(dump));
  expect([body.kind, body.status, body.progress, body.result]).toEqual([
    kind,
    "done",
    progress,
    stored(dump, "result"),
  ]);
});

test.each(["cancelled", "failed"])("a %s job keeps what it had played", async (status) => {
  const dump = fixture(status, "v3");
  const { progress, error } = stored(dump, "record");
  const { body } = await call(await restore(dump));
  expect([body.status, body.progress, body.error]).toEqual([status, progress, error]);
  expect(body.estimate).toMatchObject({ request: stored(dump, "request"), rounds: progress.done });
});

test.concurrent.for([
  ["v1", "running", tournament],
  ["v2", "running", tournament],
  ["v3", "party", tournament],
  ["v3", "builds", builds],
])(
  "a running job of %s, %s, plays on to the result of an unbroken run",
  async ([version, name, direct], { expect }) => {
    const dump = fixture(name, version);
    const { workBudget } = stored(dump, "record");
    expect((await ended(await restore(dump))).result).toEqual(direct(stored(dump, "request"), { workBudget }));
  },
);

test.concurrent.for([
  ["as it was stored", "f", (dump) => dump],
  ["whose answers are to tasks that are no longer asked", "9", (dump) => dump.replace(/"([\da-f]{16})":/g, '"x$1":')],
])("a running tuning %s plays on to the result of an unbroken run", async ([, id, change], { expect }) => {
  const dump = fixture("tuning", "v3");
  const record = stored(dump, "record");
  const job = await restore(change(dump.replace(record.id, id.repeat(56))));
  expect((await ended(job)).result).toEqual(tune(stored(dump, "request"), { workBudget: record.workBudget }));
});

test.concurrent("a ledger's sums stay exact past 2^53", async ({ expect }) => {
  const dump = fixture("running");
  const request = { ...stored(dump, "request"), rounds: 1e9 };
  const record = { ...stored(dump, "record"), id: "b".repeat(56) };
  const played = decodeTally(stored(dump, "tally"));
  const sums = Object.entries(played.sums).map(([name, column]) => [name, column.map((sum) => sum + 2n ** 60n)]);
  const large = { ...played, sums: Object.fromEntries(sums) };
  const job = await restore(
    dump
      .replace(rowOf("request"), JSON.stringify(request))
      .replace(rowOf("record"), JSON.stringify(record))
      .replace(rowOf("tally"), JSON.stringify(encodeTally(large))),
  );

  const isFurther = async () => (await call(`${job}?estimate=false`)).body.progress.done > 3 * played.rounds;
  await expect.poll(isFurther, { timeout: 100_000 }).toBe(true);
  const later = await worker.probe("dump", job);
  await call(job, { method: "DELETE" });
  const { next, open } = stored(later, "record");
  const plan = planTournament(BUILT_IN_GAMES, request);
  const merged = decodeTally(stored(later, "tally"));
  expect(open.reduce((tally, { from, to }) => mergeTallies(tally, plan.play(from, to)), merged)).toEqual(
    mergeTallies(large, plan.play(played.rounds, next)),
  );
});

/** The running fixture under another id, with one of its texts changed. */
function altered(id: string, name: string, change: (text) => object) {
  const dump = fixture("running");
  const record = { ...stored(dump, "record"), id: id.repeat(56) };
  return dump
    .replace(rowOf("record"), JSON.stringify(record))
    .replace(rowOf(name), JSON.stringify(change(stored(dump, name))));
}

test.concurrent("a job of another revision is refused and left untouched, and goes on with its own", async ({
  expect,
}) => {
  const request = stored(fixture("running"), "request");
  const job = await restore(altered("c", "request", () => ({ ...request, revision: "7" })));
  const before = await worker.probe("dump", job);
  expectProblem(await call(job), 409, /started with revision "7" of "gear", which now has no revision/);
  const [shard] = stored(before, "record").open;
  expect(await worker.probe("claim", job, JSON.stringify(shard))).toBeNull();
  expect(await worker.probe("dump", job)).toBe(before);

  await worker.probe(
    "load",
    job,
    `UPDATE texts SET bytes = CAST('${JSON.stringify(request)}' AS BLOB) WHERE name = 'request'`,
  );
  await worker.probe("restart", job);
  expect((await ended(job)).result).toEqual(tournament(request));
});

test("a job of another revision can be cancelled, and then read", async () => {
  const job = await restore(altered("d", "request", (request) => ({ ...request, revision: "7" })));
  const { body } = await call(job, { method: "DELETE" });
  expect(body).toMatchObject({ status: "cancelled", request: { revision: "7" } });
  expect((await call(job)).body).toEqual(body);
});

test("an estimate that cannot be built fails its job, and is no 500", async () => {
  const job = await restore(altered("e", "tally", (tally) => ({ ...tally, sums: {} })));
  expect((await call(job)).body).toMatchObject({
    status: "failed",
    error: expect.stringMatching(/could not be built/),
  });
});
