/** Every error leaves as RFC 9457 problem+json, through the one handler here. */
import * as v from "valibot";
import { GameError, InputError, isMistake } from "../src/domain/core/errors.ts";
import { about, optional } from "../src/domain/core/schema.ts";
import { BudgetError } from "../src/domain/search-plan.ts";

const TITLES = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  409: "Conflict",
  413: "Content Too Large",
  422: "Unprocessable Content",
  429: "Too Many Requests",
  500: "Internal Server Error",
  501: "Not Implemented",
  503: "Service Unavailable",
} as const;

type ProblemStatus = keyof typeof TITLES;

const ifTooMuchWork = (description: string) => optional(`With too much work: ${description}`, v.number());

export const problemSchema = v.object({
  type: v.literal("about:blank"),
  title: about("The name of the HTTP status.", v.string()),
  status: v.number(),
  detail: about("What is wrong, for people.", v.string()),
  errors: optional(
    "With 422: each thing that is wrong.",
    v.array(v.object({ pointer: about("The place, as a JSON Pointer.", v.string()), detail: v.string() })),
  ),
  seed: optional("With a mistake that showed as rounds were played: their seed.", v.string()),
  line: optional("With broken JSON: the place, like `column`, counted from 1.", v.number()),
  column: v.optional(v.number()),
  work: ifTooMuchWork("what the request would take."),
  workBudget: ifTooMuchWork("what one request may do."),
  roundsThatFit: ifTooMuchWork("the most rounds of this tournament that one request can play."),
});

interface Extras {
  /** Members beside `detail`, for programs. */
  readonly members?: Partial<v.InferOutput<typeof problemSchema>>;
  readonly headers?: Readonly<Record<string, string>>;
}

export class HttpProblem extends Error {
  constructor(
    readonly status: ProblemStatus,
    detail: string,
    readonly extras: Extras = {},
  ) {
    super(detail);
  }
}

function problemOf(error: unknown): HttpProblem {
  if (error instanceof HttpProblem) return error;
  if (error instanceof InputError) {
    const work = error instanceof BudgetError ? error.work : undefined;
    return new HttpProblem(422, error.message, { members: { errors: [...error.errors], work } });
  }
  console.error(error);
  // Not a 500, which clients try again: this request will meet the same mistake every time.
  if (error instanceof GameError) {
    const detail = error.message;
    return new HttpProblem(422, detail, { members: { errors: [{ pointer: "/game", detail }] } });
  }
  return new HttpProblem(500, "The server failed, through no fault of the request. Its log has the cause.");
}

/** Runs `play`. A mistake that it meets is answered with the seed, without which its round means nothing. */
export function withSeedTold<Result>(seed: string, play: () => Result): Result {
  try {
    return play();
  } catch (error) {
    if (!isMistake(error)) throw error;
    const { status, message, extras } = problemOf(error);
    throw new HttpProblem(status, message, { members: { ...extras.members, seed } });
  }
}

export function problemResponse(error: unknown): Response {
  const { status, message: detail, extras } = problemOf(error);
  const body = { type: "about:blank", title: TITLES[status], status, detail, ...extras.members };
  const headers = { "Content-Type": "application/problem+json", ...extras.headers };
  return new Response(JSON.stringify(body), { status, headers });
}
