import { readdirSync, readFileSync } from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { createApp } from "../../worker/app.ts";
import { openApiDocument } from "../../worker/openapi/document.ts";
import { axeViolations } from "../support/axe.ts";
import { launchBrowser } from "../support/browser.ts";
import { openPage } from "../support/page.ts";
import { startWorker } from "../support/worker.ts";
import { call, post } from "./support/client.ts";

const reference = openApiDocument(BUILT_IN_GAMES, 25_000_000);
const { schemas } = reference.components;
const operations = Object.entries(reference.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
);

let worker: Awaited<ReturnType<typeof startWorker>>;
beforeAll(async () => {
  worker = await startWorker();
});
afterAll(() => worker.close());

/** Where `value` has a type or a field that `schema` does not tell of, or lacks one that it promises. */
function departures(schema, value, at = ""): string[] {
  if (schema.$ref) return departures(schemas[schema.$ref.split("/").at(-1)], value, at);
  const choices = (schema.oneOf ?? schema.anyOf)?.map((choice) => departures(choice, value, at));
  if (choices) return choices.some((found) => found.length === 0) ? [] : choices.flat();
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  const options = schema.enum ?? ("const" in schema ? [schema.const] : [value]);
  if (!options.includes(value) || (schema.type?.replace("integer", "number") ?? type) !== type) return [at];
  if (type === "array") {
    return value.flatMap((entry, index) =>
      departures(schema.prefixItems?.[index] ?? schema.items ?? {}, entry, `${at}/*`),
    );
  }
  if (type !== "object" || !schema.type) return [];
  return [...new Set([...(schema.required ?? []), ...Object.keys(value)])].flatMap((key) => {
    const told = schema.properties?.[key] ?? schema.additionalProperties;
    return key in value && told ? departures(told === true ? {} : told, value[key], `${at}/${key}`) : [`${at}/${key}`];
  });
}

describe("the OpenAPI document", () => {
  test("is served, and lists exactly the app's routes", async () => {
    expect((await call(`${worker.url}/v1/openapi.json`)).body).toEqual(JSON.parse(JSON.stringify(reference)));
    const routes = createApp(BUILT_IN_GAMES).routes.filter(({ method }) => method !== "ALL");
    expect(new Set(operations.map(({ method, path }) => `${method} ${path}`))).toEqual(
      new Set(routes.map(({ method, path }) => `${method} ${path.replace(":id", "{id}")}`)),
    );
  });

  test("has every game's requests, and every schema that it refers to", () => {
    const referred = [...JSON.stringify(reference).matchAll(/"\$ref":"#\/components\/schemas\/(.*?)"/g)];
    expect(new Set(referred.map(([, name]) => name))).toEqual(new Set(Object.keys(schemas)));
    const requests = Object.entries(schemas).filter(([name]) => name.endsWith("TournamentRequest"));
    expect(requests.map(([, { properties }]) => properties.game.const)).toEqual(
      BUILT_IN_GAMES.map((game) => game.name),
    );
  });

  const examples = operations.flatMap(({ path, requestBody, responses }) => {
    const { schema, examples = {} } = requestBody?.content["application/json"] ?? {};
    return Object.values(examples).map((example) => ({ path, schema, responses, ...example }));
  });

  test.for(examples)("tells the truth about $path with $summary", async ({ path, schema, responses, value }) => {
    const { status, body, headers, text } = await post(worker.url + path, value);
    if (headers.has("Location")) await call(worker.url + headers.get("Location"), { method: "DELETE" });
    expect(status, text).toBeLessThan(300);
    expect(departures(schema, value)).toEqual([]);
    expect(departures(responses[status].content["application/json"].schema, body)).toEqual([]);
  });

  const answerTo = (path: string) => reference.paths[path].post.responses[200].content["application/json"].schema;

  test.for(readdirSync("examples/duels").filter((file) => file.endsWith(".json")))(
    "tells the truth about the duel of %s, with the lab's fields",
    async (file) => {
      const given = JSON.parse(readFileSync(`examples/duels/${file}`, "utf8"));
      const request = {
        ...given,
        seed: 1,
        rounds: 20,
        effects: true,
        weights: true,
        sweep: { field: "hp", values: [20, 40] },
        bands: { length: [1, 9], metrics: { hpLeft: [0, 50] } },
        patch: { config: { maxTurns: 50 } },
      };
      expect(departures(schemas.DuelTournamentRequest, request)).toEqual([]);
      const battle = { game: "duel", config: given.config, players: given.players.slice(0, 2) };
      for (const [path, sent] of [
        ["/v1/tournaments", request],
        ["/v1/plans", request],
        ["/v1/battles", battle],
      ]) {
        const { status, body, text } = await post(worker.url + path, sent);
        expect(status, text).toBe(200);
        expect(departures(answerTo(path), body)).toEqual([]);
      }
    },
  );

  test("tells the truth about the games and about errors", async () => {
    expect(departures(schemas.Games, (await call(`${worker.url}/v1/games`)).body)).toEqual([]);
    for (const body of ["{", { rounds: 0 }, { rounds: 1e9 }]) {
      expect(departures(schemas.Problem, (await post(`${worker.url}/v1/tournaments`, body)).body)).toEqual([]);
    }
    expect(departures(schemas.Interval, { estimate: "high", low: 0, middle: 1 })).toEqual([
      "/estimate",
      "/high",
      "/middle",
    ]);
  });
});

describe("/docs", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function open(options = {}) {
    const opened = await openPage(browser, `${worker.url}/docs`, options);
    onTestFinished(opened.close);
    await opened.page.locator("#playBattle").waitFor();
    return opened;
  }

  async function send(page, operationId: string, body?: string) {
    const section = page.locator(`#${operationId}`);
    await section.getByText("Try it").click();
    if (body !== undefined) await section.getByLabel("Body").fill(body);
    await section.getByRole("button", { name: "Send" }).click();
    await section.getByRole("region").waitFor();
    return {
      status: await section.locator("output").innerText(),
      text: await section.locator(".exchange").innerText(),
    };
  }

  test.for([
    ["light", 1200],
    ["dark", 360],
  ])("is accessible in %s at %i pixels, and asks nothing of other hosts", async ([colorScheme, width]) => {
    const { page, problems } = await open({ colorScheme, viewport: { width, height: 800 } });
    await send(page, "playBattle");
    await page.evaluate(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
    });
    expect(await axeViolations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    const requested = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    expect(new Set(requested.map((address) => new URL(address).origin))).toEqual(new Set([worker.url]));
    expect(problems).toEqual([]);
  });

  test("starts, reads and cancels a job, and shows a refusal as text", async () => {
    const { page } = await open();
    expect(await send(page, "startJob", '{"rounds": 1e9}')).toMatchObject({ status: "202 Accepted" });
    expect((await send(page, "readJob")).text).toContain('"status": "running"');
    expect((await send(page, "stopJob")).text).toMatch(/curl '.*\/v1\/jobs\/\w+' -X DELETE[\s\S]*"cancelled"/);
    const refused = await send(page, "playBattle", `{"<b>it's</b>": 1}`);
    expect(refused.status).toMatch(/^422/);
    expect(refused.text).toContain(`-d '{"<b>it'\\''s</b>": 1}'`);
  });
});
