/** The Worker as it is deployed. Nothing that it imports can turn its token or its rate limit off. */
import { checkRate } from "./guards/rate.ts";
import { checkToken } from "./guards/token.ts";
import { handlerFor } from "./handler.ts";
import { DEPLOYED_PACE } from "./jobs/pace.ts";

export { Ledger } from "./jobs/ledger.ts";

export default handlerFor((env) => ({
  access: "token",
  authorize: (request) => checkToken(request, env.EVENMATCH_TOKEN),
  throttle: (request) => checkRate(request, env.RATE_LIMIT),
  pace: DEPLOYED_PACE,
}));
