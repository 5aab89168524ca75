/** The Worker as it is deployed. Nothing that it imports can turn its token or its rate limit off. */
import { BUILT_IN_GAMES } from "../src/domain/games/index.ts";
import { checkRate } from "./guards/rate.ts";
import { checkToken } from "./guards/token.ts";
import { workerFor } from "./handler.ts";
import { DEPLOYED_PACE } from "./jobs/pace.ts";

const worker = workerFor(BUILT_IN_GAMES, (env) => ({
  access: "token",
  authorize: (request) => checkToken(request, env.EVENMATCH_TOKEN),
  throttle: (request) => checkRate(request, env.RATE_LIMIT),
  pace: DEPLOYED_PACE,
}));

export default worker;
export const { Ledger } = worker;
