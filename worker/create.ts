/** `evenmatch/worker`: the Worker as it is deployed. Nothing that it imports can turn its token or its rate limit off. */
import type { Games } from "../src/domain/core/game.ts";
import { checkGames } from "../src/domain/description.ts";
import { BUILT_IN_GAMES } from "../src/domain/games/index.ts";
import type { EvenmatchWorker } from "./exports.ts";
import { checkRate, checkToken } from "./guards.ts";
import { workerFor } from "./handler.ts";
import { DEPLOYED_PACE } from "./jobs/pace.ts";

/** The API and its jobs, for these games and the built-in ones. Export it as the default, and its `Ledger` by name. */
export function createWorker({ games: own = [] }: { readonly games?: Games } = {}): EvenmatchWorker {
  const games = [...BUILT_IN_GAMES, ...own];
  checkGames(games);
  return workerFor(games, (env) => ({
    access: "token",
    authorize: (request) => checkToken(request, env.EVENMATCH_TOKEN),
    throttle: (request, use) => checkRate(request, use === "compute" ? env.RATE_LIMIT : env.READ_LIMIT),
    pace: DEPLOYED_PACE,
  }));
}
