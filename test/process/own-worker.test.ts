/** examples/worker, as a project outside the checkout: what wrangler would deploy of it runs in workerd. */
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { OFFLINE, ROOT, WRANGLER } from "../../scripts/wrangler.ts";
import { tournament } from "../../src/index.ts";
import { folder, json } from "../cli/command.ts";
import { startWorker } from "../support/worker.ts";
import { post } from "../worker/support/client.ts";

test("the example project deploys with its kernels, and gives the command's JSON directly and as a job", async () => {
  const cwd = folder();
  for (const file of ["worker.ts", "nim.ts", "wrangler.toml"])
    cpSync(join(ROOT, "examples/worker", file), join(cwd, file));
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/evenmatch"), "junction");
  const deploy = [WRANGLER, "deploy", "--dry-run", "--outdir", "out"];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, deploy, {
    cwd,
    env: { ...process.env, ...OFFLINE, NO_COLOR: "1" },
  });
  for (const binding of ["LEDGERS", "SHARDS", "RATE_LIMIT", "READ_LIMIT"]) expect(stdout).toContain(`env.${binding}`);
  expect(stdout + stderr).not.toMatch(/\[(WARNING|ERROR)\](?! Proxy)/);
  const kernels = (path: string) => readdirSync(path).filter((file) => file.endsWith(".wasm"));
  expect(kernels(join(cwd, "out"))).toHaveLength(kernels(join(ROOT, "dist/wasm")).length);

  const env = { EVENMATCH_TOKEN: "secret" };
  const { url, close } = await startWorker({ entry: join(cwd, "out/worker.js"), vars: { ...env, SHARD_WORK: 2000 } });
  onTestFinished(close);
  const input = { game: "nim", seed: "own", rounds: 2000, config: { stones: 2 } };
  const expected = await json(["tournament", "-", "--game", "nim.ts"], { cwd, input });
  expect((await post(`${url}/v1/tournaments`, input)).body).toEqual(expected);
  // The command needs no copy of a game that the deployment has.
  expect(await json(["tournament", "-", "--remote", url], { input, env })).toEqual(expected);
  expect((await post(`${url}/v1/tournaments`, { ...input, revision: 0 })).status).toBe(422);

  const gear = { seed: "own", rounds: 2000 };
  expect((await post(`${url}/v1/tournaments`, gear)).body).toEqual(tournament(gear));
});
