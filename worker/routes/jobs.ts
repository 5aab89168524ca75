/** The routes of jobs, and what they need from whatever runs them. */

import { type Context, Hono, type MiddlewareHandler } from "hono";
import * as v from "valibot";
import { refuse } from "../../src/domain/core/errors.ts";
import type { Games } from "../../src/domain/core/game.ts";
import { expected, isObject, oneOf, optional, strictObject } from "../../src/domain/core/schema.ts";
import { formatNumber, quoted } from "../../src/domain/core/text.ts";
import type { Recipe } from "../../src/domain/plan.ts";
import { KINDS, planOf } from "../../src/domain/plans.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { checkRoundFits, plannedWithin } from "../budget.ts";
import { HttpProblem } from "../problem.ts";
import { queryValue, readDocument, readQuery } from "../request.ts";

interface Submission {
  readonly recipe: Recipe;
  /** False where the seed was drawn here, so that a retry adopts the first attempt's. */
  readonly seedGiven: boolean;
  readonly key: string | undefined;
}

/** A `JobStatus` comes as JSON text, because a result can be megabytes that nothing here needs to parse. */
export interface Jobs {
  /** Whether starting and stopping a job take a token. */
  readonly access: "open" | "token";
  /** Throws unless the request may start, cancel or delete a job. */
  authorize(request: Request): Promise<void>;
  /** `null` where the key belongs to another request. */
  start(submission: Submission): Promise<{ readonly id: string; readonly status: string } | null>;
  /** `null`, here and below, for an unknown id. */
  read(id: string, withEstimate: boolean): Promise<string | null>;
  /** Cancels a running job. A finished one is deleted, unless `keep` is set. */
  stop(id: string, keep: boolean): Promise<{ readonly status: string } | "deleted" | null>;
}

export type Throttles = Readonly<Record<"compute" | "read", MiddlewareHandler>>;

export const IDEMPOTENCY_KEY = /^[ -~]{1,255}$/;

/** A larger search would have too many tasks for a ledger to keep their answers. */
const MAX_SEARCH_WORK = 10_000_000_000;

const BUDGETS = expected(`a whole number from 1 to ${formatNumber(MAX_SEARCH_WORK)}`);

function isBudget(text: string): boolean {
  return Number.isInteger(Number(text)) && Number(text) >= 1 && Number(text) <= MAX_SEARCH_WORK;
}

export const startQuerySchema = strictObject({
  kind: optional("What to do with the request. By default, `tournament`.", oneOf("kind", KINDS)),
  workBudget: optional(
    "The most work that a search may do. By default, what the command would take.",
    queryValue(
      { type: "integer", minimum: 1, maximum: MAX_SEARCH_WORK },
      v.pipe(v.string(), v.check(isBudget, BUDGETS)),
    ),
  ),
});

export const readQuerySchema = strictObject({
  estimate: optional(
    "`false` leaves `estimate` out, for cheap polling.",
    queryValue({ type: "boolean" }, oneOf("value", ["true", "false"])),
  ),
});

export const stopQuerySchema = strictObject({
  only: optional("`cancel` keeps a job that has finished meanwhile.", oneOf("value", ["cancel"])),
});

function statusResponse(c: Context, status: string, code: 200 | 202 = 200): Response {
  return c.body(status, code, { "Content-Type": "application/json" });
}

/** The header's standard writes a key as a quoted string (RFC 8941), and most clients send it bare. */
function keyOf(c: Context): string | undefined {
  const key = c.req
    .header("Idempotency-Key")
    ?.replace(/^"(.*)"$/, (_, inner: string) => inner.replace(/\\(["\\])/g, "$1"));
  if (key === undefined || IDEMPOTENCY_KEY.test(key)) return key;
  throw new HttpProblem(400, `Expected an Idempotency-Key of 1 to 255 ASCII characters, but got ${quoted(key)}.`);
}

/** `serverBudget` is what one request may do. */
function planJob(
  games: Games,
  query: v.InferOutput<typeof startQuerySchema>,
  request: unknown,
  serverBudget: number,
): Recipe {
  const { kind = "tournament", workBudget } = query;
  if (kind !== "tournament") return planOf(games, { kind, request, workBudget: Number(workBudget) || undefined });
  if (workBudget) refuse("/workBudget", "Only a search has a work budget. A tournament has its rounds.");
  const plan = planTournament(games, request);
  checkRoundFits(plan, serverBudget);
  return plan;
}

function unknownJob(): never {
  throw new HttpProblem(404, "There is no job with this id. It may have been deleted.");
}

function noJobs(): never {
  const detail =
    'This server runs no jobs. Play a large tournament with "evenmatch tournament", or on a server from "npm start".';
  throw new HttpProblem(501, detail);
}

export function jobRoutes(games: Games, jobs: Jobs | undefined, workBudget: number, throttled: Throttles): Hono {
  const routes = new Hono();
  if (!jobs) return routes.post("/", noJobs).on(["GET", "DELETE"], "/:id", noJobs);

  routes.post("/", throttled.compute, async (c) => {
    await jobs.authorize(c.req.raw);
    const key = keyOf(c);
    const document = await readDocument(c, Object.keys(startQuerySchema.entries));
    const query = readQuery(c, startQuerySchema);
    const recipe = plannedWithin(workBudget, () => planJob(games, query, document, workBudget));
    const job = await jobs.start({ recipe, seedGiven: isObject(document) && "seed" in document, key });
    if (!job) {
      const detail = "This Idempotency-Key has started a job for another request. Use a new key for a new request.";
      throw new HttpProblem(422, detail, { members: { errors: [{ pointer: "", detail }] } });
    }
    c.header("Location", `/v1/jobs/${job.id}`);
    return statusResponse(c, job.status, 202);
  });

  routes.get("/:id", throttled.read, async (c) => {
    const { estimate } = readQuery(c, readQuerySchema);
    return statusResponse(c, (await jobs.read(c.req.param("id"), estimate !== "false")) ?? unknownJob());
  });

  // Never throttled: cancelling is how spending is stopped.
  routes.delete("/:id", async (c) => {
    await jobs.authorize(c.req.raw);
    const { only } = readQuery(c, stopQuerySchema);
    const stopped = (await jobs.stop(c.req.param("id"), only === "cancel")) ?? unknownJob();
    return stopped === "deleted" ? c.body(null, 204) : statusResponse(c, stopped.status);
  });

  return routes;
}
