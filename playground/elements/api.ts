/** The elements' and pages' client for the HTTP API. */

import type { Problem } from "../../src/domain/core/errors.ts";
import type { Player } from "../../src/domain/core/game.ts";
import type { GameDescription } from "../../src/domain/description.ts";

/** The API's problem document, or as much of one as can be told of a failure. */
interface ProblemDocument {
  readonly detail?: string;
  readonly errors?: readonly Problem[];
  readonly [extension: string]: unknown;
}

export class ApiError extends Error {
  readonly errors: readonly Problem[];

  /** `status` is 0 when no answer came. */
  constructor(
    readonly status: number,
    readonly problem: ProblemDocument,
  ) {
    super(problem.detail);
    this.errors = Array.isArray(problem.errors) ? problem.errors : [];
  }
}

/** Resolves to `undefined` for an answer with no content. Rejects with `ApiError`, unless aborted. */
export async function fetchJson<Answer>(url: string, init: RequestInit = {}): Promise<Answer> {
  // A data address is read here, since a page's CSP would refuse to fetch it.
  const inline = /^data:application\/json,(.*)/s.exec(url);
  // As in a browser, a percent sign that starts no escape stands for itself.
  if (inline) return JSON.parse(inline[1].replace(/(%[\da-f]{2})+/gi, (escapes) => decodeURIComponent(escapes)));
  const response = await fetch(url, init).catch(() => null);
  const answer = await response?.json().catch(() => undefined);
  init.signal?.throwIfAborted();
  if (!response) throw new ApiError(0, { detail: `Could not reach ${url}.` });
  const { ok, status } = response;
  if (!ok) throw new ApiError(status, { detail: `${url} answered with status ${status}.`, ...answer });
  if (answer === undefined && status !== 204) throw new ApiError(status, { detail: `${url} is not JSON.` });
  return answer;
}

/** The address of `path` on `api`, which defaults to the origin that served this script. */
export function apiUrl(api: string | null | undefined, path: string): string {
  return (api || new URL(import.meta.url).origin).replace(/\/+$/, "") + path;
}

/** The body goes without a JSON content type, which the API does not need and which would cost a CORS preflight. */
export function post<Answer>(url: string, document: unknown, init: RequestInit = {}): Promise<Answer> {
  return fetchJson(url, { method: "POST", body: JSON.stringify(document), ...init });
}

export interface GameListing extends Omit<GameDescription, "defaults"> {
  readonly defaults: { readonly players: readonly Player[]; readonly config: object };
}

/** An answer that takes longer than this is worth a word to the user, and worth asking for again. */
export const PATIENCE_MILLISECONDS = 700;

const listings = new Map<string, { readonly games: Promise<readonly GameListing[]>; goodUntil: number }>();

/** Asks each API once, however many elements share the page. A request that fails or hangs is not remembered. */
export function listGames(api?: string | null): Promise<readonly GameListing[]> {
  const url = apiUrl(api, "/v1/games");
  const known = listings.get(url);
  if (known && Date.now() < known.goodUntil) return known.games;
  const games = fetchJson<{ games: GameListing[] }>(url).then((answer) => answer.games);
  const listing = { games, goodUntil: Date.now() + PATIENCE_MILLISECONDS };
  games.then(
    () => (listing.goodUntil = Number.POSITIVE_INFINITY),
    () => (listing.goodUntil = 0),
  );
  listings.set(url, listing);
  return games;
}
