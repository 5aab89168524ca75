/** A client that openapi-typescript generates, with its default flags. It is installed here, since it needs TypeScript 5. */
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { openApiDocument } from "../../worker/openapi/document.ts";

const TOOLS = ["openapi-typescript@7.13.0", "typescript@5.9.3", "openapi-fetch@0.15.0"];

const PROGRAM = `
import createClient from "openapi-fetch";
import type { paths } from "./api";

const client = createClient<paths>();
await client.POST("/v1/battles", { body: {} });
await client.POST("/v1/tournaments", { body: { game: "castles", players: [{}], config: {} } });
await client.POST("/v1/plans", {
  body: { game: "duel", players: [{ name: "Ada", might: "2d6" }], config: { stats: { hp: 9, might: { type: "dice" } }, damage: "1" } },
});
const step: number | undefined = (await client.GET("/v1/games")).data!.games[0].fields.player.attack.step;
await client.GET("/v1/battles", { params: { query: { round: 3 } } });
const job = (await client.GET("/v1/jobs/{id}", { params: { path: { id: "a" }, query: { estimate: false } } })).data!;
const seed: string | number | undefined = job.result!.request.seed;

const body = { players: [{ attack: 5 }], bands: { seatScore: [0.45, 0.55] } };
const { tuned, request } = (await client.POST("/v1/tunings", { body })).data!;
const result = (await client.POST("/v1/tournaments", { body: tuned })).data!;
await client.POST("/v1/jobs", { body: { ...request, seed } });
const low: number = result.seats[0].score.low;

// @ts-expect-error A seed is no boolean, though \`never\` would pass for one.
const wrong: boolean | undefined = result.request.seed;
// @ts-expect-error The same for the tuned request.
const alsoWrong: boolean | undefined = tuned.seed;
// @ts-expect-error A stat is a number.
await client.POST("/v1/battles", { body: { players: [{ attack: "8" }] } });
`;

test("a generated client takes {}, numbers in a query, and a result's request", { timeout: 300_000 }, async () => {
  const cwd = mkdtempSync(join(tmpdir(), "evenmatch-client-"));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  const env = { ...process.env, REDOCLY_TELEMETRY: "off" };
  const node = (...args: string[]) => promisify(execFile)(process.execPath, args, { cwd, env });
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  writeFileSync(join(cwd, "openapi.json"), JSON.stringify(openApiDocument(BUILT_IN_GAMES, 25_000_000)));
  writeFileSync(join(cwd, "program.ts"), PROGRAM);

  await node(process.env.npm_execpath, "install", "--ignore-scripts", "--no-audit", "--no-fund", ...TOOLS);
  await node("node_modules/openapi-typescript/bin/cli.js", "openapi.json", "--output", "api.d.ts");
  const flags = "--strict --noEmit --target es2022 --module preserve".split(" ");
  const { stdout } = await node("node_modules/typescript/bin/tsc", ...flags, "program.ts").catch((failure) => failure);
  expect(stdout).toBe("");
});
