/** The API reference. A test holds its routes to the app's own, and sends each example. */
import type { JsonSchema } from "@valibot/to-json-schema";
import type * as v from "valibot";
import type { Games } from "../../src/domain/core/game.ts";
import { LIMITS, VERSION } from "../../src/domain/core/limits.ts";
import { formatNumber } from "../../src/domain/core/text.ts";
import { battleQuerySchema } from "../routes/battles.ts";
import { IDEMPOTENCY_KEY, readQuerySchema, startQuerySchema, stopQuerySchema } from "../routes/jobs.ts";
import { jsonSchemaOf, namedSchemas, ofAnyGame, ref } from "./schemas.ts";
import type { Answer, OpenApi, Operation, Parameter } from "./types.ts";

const TEXT: JsonSchema = { type: "string" };

const TOKEN = [{ token: [] }];

const JOB_ID: Parameter = { name: "id", in: "path", required: true, description: "The job's id.", schema: TEXT };

function json(description: string, schema: JsonSchema): Answer {
  return { description, content: { "application/json": { schema } } };
}

function problem(description: string): Answer {
  return { description, content: { "application/problem+json": { schema: ref("Problem") } } };
}

function later(description: string): Answer {
  const headers = { "Retry-After": { description: "Seconds to wait.", schema: { type: "integer" } as const } };
  return { ...problem(description), headers };
}

/** `examples` are by summary. */
function body(schema: JsonSchema, examples: Record<string, object>): Operation["requestBody"] {
  const named = Object.entries(examples).map(([summary, value]) => [
    summary.toLowerCase().replaceAll(" ", "-"),
    { summary, value },
  ]);
  return { required: true, content: { "application/json": { schema, examples: Object.fromEntries(named) } } };
}

function eachGame(games: Games, request: object): Record<string, object> {
  return Object.fromEntries(games.map(({ name, title }) => [title, { game: name, ...request }]));
}

function query({ entries }: { readonly entries: v.ObjectEntries }): Parameter[] {
  return Object.entries(entries).map(([name, entry]) => {
    const { description, ...schema } = jsonSchemaOf(entry);
    return { name, in: "query", description, schema };
  });
}

const INVALID = {
  422: problem("The request is invalid, or shows a mistake in its game. `errors` says where and why."),
};

const COMPUTING = { ...INVALID, 429: later("Too many requests from this address.") };

const POSTED = { ...COMPUTING, 400: problem("The body is not JSON."), 413: problem("The body is too large.") };

const GUARDED = {
  401: problem("The token is missing or wrong."),
  403: problem("The deployment has no token, or a local server was called from another origin."),
};

const LEDGER = { 501: problem("This server runs no jobs."), 503: later("The job's ledger is busy or restarting.") };

const KNOWN_JOB = { ...INVALID, ...LEDGER, 404: problem("No job has this id.") };

const MIRROR = { seed: "demo", players: [{ name: "Mirror" }] };

const OWN_DUEL = {
  game: "duel",
  seed: "demo",
  players: [
    { name: "Knight", hp: 110, might: 12 },
    { name: "Rogue", hp: 80, might: 17 },
  ],
  config: { stats: { hp: 100, might: 0 }, damage: "a.might + 1d6" },
};

const SHOPPING = {
  game: "duel",
  seed: "demo",
  players: [{ name: "Hero" }],
  opponents: [{ name: "Ogre", hp: 125 }],
  config: {
    stats: { hp: 100, might: 10, price: 0 },
    damage: "a.might + 1d6",
    items: [
      { name: "Club", slot: "weapon", might: 1, price: 10 },
      { name: "Sword", slot: "weapon", might: 3, price: 40 },
      { name: "Coat", slot: "body", hp: 5, price: 10 },
      { name: "Mail", slot: "body", hp: 20, price: 40 },
    ],
  },
  cost: "price",
  builds: { budget: [50, 80] },
};

/** By method and path. */
function operations(games: Games): Record<string, Operation> {
  const tournament = (examples: Record<string, object>) => body(ofAnyGame(games, "TournamentRequest"), examples);
  const battle = {
    200: {
      description: "The battle, or with `Accept: text/plain` its transcript.",
      content: { "application/json": { schema: ofAnyGame(games, "BattleResult") }, "text/plain": { schema: TEXT } },
    },
    413: problem("The request is too large, or is more work than the budget allows."),
  };

  return {
    "get /v1/games": {
      operationId: "listGames",
      summary: "List the games",
      description: "Each game's bots, fields, defaults and limits, and this server's work budget.",
      responses: { 200: json("The games.", ref("Games")) },
    },
    "post /v1/battles": {
      operationId: "playBattle",
      summary: "Play a battle",
      description:
        'Every field is optional. `moves` are played first. Bots then play on, to the end or until a player with `"bot": null` is to move.',
      requestBody: body(ofAnyGame(games, "BattleRequest"), {
        ...eachGame(games, { seed: "demo" }),
        "A person to move": { seed: "demo", players: [{ name: "Ada", bot: null }, { name: "Bo" }] },
      }),
      responses: { ...POSTED, ...battle },
    },
    "get /v1/battles": {
      operationId: "playSampleBattle",
      summary: "Play a battle from a link",
      description: "A battle between the game's first players, by its default rules.",
      parameters: query(battleQuerySchema),
      responses: { ...COMPUTING, ...battle },
    },
    "post /v1/tournaments": {
      operationId: "playTournament",
      summary: "Play a tournament",
      description: "Plays `rounds` deals, each in every seating, within one request's work budget.",
      requestBody: tournament({
        "A mirror match": { ...MIRROR, rounds: 100_000 },
        "A duel with its own stats": OWN_DUEL,
        "A patch": { ...MIRROR, rounds: 10_000, patch: { config: { order: "snake" } } },
        ...eachGame(games, { seed: "demo", rounds: 10 }),
      }),
      responses: {
        ...POSTED,
        200: json("The result.", ref("TournamentResult")),
        413: problem("The body is too large, or the work is. Then `roundsThatFit` is set, and a job can play it all."),
      },
    },
    "post /v1/plans": {
      operationId: "planTournament",
      summary: "Check a tournament request",
      description:
        "Checks a request and returns it filled in, with what it would cost. It is not played, so the work budget does not limit it.",
      requestBody: tournament({ "A billion rounds": { ...MIRROR, rounds: 1e9 } }),
      responses: { ...POSTED, 200: json("The plan.", ref("Plan")) },
    },
    "post /v1/tunings": {
      operationId: "tune",
      summary: "Tune a game",
      description:
        "Takes a tournament request with `bands`, and searches for the smallest edits that meet them, within one request's work budget. `tuning` says what may change.",
      requestBody: tournament({
        "Even players": { seed: "demo", bands: { playerScore: [0.4, 0.6] }, tuning: { vary: ["players"] } },
      }),
      responses: { ...POSTED, 200: json("The edits, or the closest found.", ref("TuningResult")) },
    },
    "post /v1/builds": {
      operationId: "searchBuilds",
      summary: "Search for builds",
      description:
        "Takes a tournament request, and searches for the gear or the line-up that a player who optimizes would choose, within one request's work budget. `builds` says what is varied.",
      requestBody: tournament({ "Gear on a budget": SHOPPING }),
      responses: { ...POSTED, 200: json("The best builds, and what they have in common.", ref("BuildsResult")) },
    },
    "post /v1/jobs": {
      operationId: "startJob",
      summary: "Start a job",
      description:
        "Starts a tournament of any allowed size, or with `kind` a search, such as a tuning. The body is that of its own route. The result is kept until the job is deleted.",
      security: TOKEN,
      parameters: [
        ...query(startQuerySchema),
        {
          name: "Idempotency-Key",
          in: "header",
          description:
            "Sending the same key and request again finds the first job. Another request is refused. The key may be in quotes.",
          schema: { ...TEXT, pattern: IDEMPOTENCY_KEY.source },
        },
      ],
      requestBody: tournament({
        "A mirror match": { ...MIRROR, rounds: 50_000_000 },
      }),
      responses: {
        ...POSTED,
        ...GUARDED,
        ...LEDGER,
        202: {
          ...json("The job.", ref("Job")),
          headers: { Location: { description: "Where to read the job.", schema: TEXT } },
        },
      },
    },
    "get /v1/jobs/{id}": {
      operationId: "readJob",
      summary: "Read a job",
      description:
        "A job that is done has `result`. A tournament that is not has `estimate`, the result of the rounds so far, once there are some.",
      parameters: [JOB_ID, ...query(readQuerySchema)],
      responses: {
        ...KNOWN_JOB,
        ...COMPUTING,
        200: json("The job.", ref("Job")),
        409: problem("The job is unfinished, and was started with rules that this deployment does not have."),
      },
    },
    "delete /v1/jobs/{id}": {
      operationId: "stopJob",
      summary: "Cancel or delete a job",
      description: "Cancels a running job, and deletes one that has ended.",
      security: TOKEN,
      parameters: [JOB_ID, ...query(stopQuerySchema)],
      responses: {
        ...KNOWN_JOB,
        ...GUARDED,
        200: json("The job, which is no longer running.", ref("Job")),
        204: { description: "The job is deleted." },
      },
    },
    "get /v1/openapi.json": {
      operationId: "describeApi",
      summary: "Describe the API",
      description: "This reference as OpenAPI 3.1, for client generators and other tools.",
      responses: { 200: json("The document.", { type: "object" }) },
    },
  };
}

function introduction(workBudget: number): string {
  return [
    "Seeded battles and tournaments over HTTP. The same request and seed give the same JSON here, in the command and in the library.",
    `Any origin may call the API. A body is read as JSON whatever its \`Content-Type\`, up to ${formatNumber(LIMITS.requestBytes)} bytes. Errors are \`application/problem+json\` (RFC 9457).`,
    `One request may do ${formatNumber(workBudget)} units of work on this server, where a unit is about one classic gear battle. A job may play up to ${formatNumber(LIMITS.battles)} battles.`,
  ].join("\n\n");
}

export function openApiDocument(games: Games, workBudget: number): OpenApi {
  const paths: OpenApi["paths"] = {};
  for (const [route, operation] of Object.entries(operations(games))) {
    const [method, path] = route.split(" ");
    paths[path] = { ...paths[path], [method]: operation };
  }
  const description = "A deployment's `EVENMATCH_TOKEN`. A local server needs none.";
  return {
    openapi: "3.1.0",
    info: { title: "Evenmatch API", version: String(VERSION), description: introduction(workBudget) },
    servers: [{ url: "/" }],
    paths,
    components: {
      schemas: namedSchemas(games),
      securitySchemes: { token: { type: "http", scheme: "bearer", description } },
    },
  };
}
