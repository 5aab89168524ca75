import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builds, tournament, tune } from "../../src/index.ts";
import { fixturePath, readCase } from "../support/cases.ts";
import { folder, json, run, start } from "./command.ts";

const REQUEST = { ...readCase("mirror-16.json"), seed: undefined, bands: { seatScore: [0.45, 0.55] } };

const stored = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : null);

test("a tuning resumes after SIGKILL with its seed and its budget, and gives the result of an unbroken run", async () => {
  const file = join(folder(), "run.json");
  const args = ["tune", "-", "--checkpoint", file];
  // A clock that races makes it save after every shard, and the kill comes with the first save that is well on.
  const dying = `import fs from "node:fs"; let time = 0; performance.now = () => (time += 1000) ** 1.01;
    const file = ${JSON.stringify(file)};
    const look = () => fs.existsSync(file) && JSON.parse(fs.readFileSync(file)).done > 5e5 ? process.kill(process.pid, "SIGKILL") : setImmediate(look).unref();
    look();`;
  const node = ["--import", `data:text/javascript,${encodeURIComponent(dying)}`];
  const { ended } = start([...args, "--work-budget", 3e6, "--threads", 1], { input: REQUEST, node });
  expect(await ended).toMatchObject({ signal: "SIGKILL", stdout: "" });
  const { request, done } = stored(file);

  const resumed = await run([...args, "--json", "--threads", 2], { input: REQUEST });
  expect(resumed.stderr).toContain(`with ${done.toLocaleString("en-US")} of 3,000,000 units of work played`);
  expect(stored(file).done).toBeGreaterThan(done);
  expect(JSON.stringify(JSON.parse(resumed.stdout))).toBe(JSON.stringify(tune(request, { workBudget: 3e6 })));
});

test("its checkpoint is refused to another budget and to another command", async () => {
  const text = readFileSync(fixturePath("v3/checkpoint/tune.json"), "utf8");
  const options = { cwd: folder({ "run.json": text }), input: JSON.parse(text).request };
  for (const [args, cause] of [
    [["tune", "--work-budget", 1e7], 'differs in "workBudget"'],
    [["tournament"], 'belongs to "evenmatch tune"'],
  ]) {
    const { code, stderr } = await run([...args, "-", "--checkpoint", "run.json"], options);
    expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
  }
  expect(readFileSync(join(options.cwd, "run.json"), "utf8")).toBe(text);
});

// Where a change to a search has this refused, raise its `revision`.
test.each(readdirSync(fixturePath("v3/checkpoint")))("the stored checkpoint %s resumes", async (name) => {
  const text = readFileSync(fixturePath(`v3/checkpoint/${name}`), "utf8");
  const { kind, request, workBudget, done, samples } = JSON.parse(text);
  expect(Math.min(done, samples.length)).toBeGreaterThan(0);
  const resumed = await json([kind, "-", "--checkpoint", "run.json"], {
    cwd: folder({ "run.json": text }),
    input: request,
  });
  expect(resumed).toEqual({ tournament, tune, builds }[kind](request, { workBudget }));
});

// A stored request has the built-in config filled in, so even a change to its wording would have this refused.
test("a checkpoint of the built-in duel resumes for the short request that began it", async () => {
  const cwd = folder({ "run.json": readFileSync(fixturePath("v3/checkpoint/built-in-duel.json"), "utf8") });
  const input = { game: "duel", seed: "worded", rounds: 40 };
  expect(await json(["tournament", "-", "--checkpoint", "run.json"], { cwd, input })).toEqual(tournament(input));
});
