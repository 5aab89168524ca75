/** The Worker as it is deployed. Nothing that it imports can turn its token or its rate limit off. */
import { DEFAULT_WORK_BUDGET } from "../src/domain/limits.ts";
import { checkRate } from "./guards/rate.ts";
import { checkToken } from "./guards/token.ts";
import { handlerFor } from "./handler.ts";

export { Ledger } from "./jobs/ledger.ts";

export default handlerFor((env) => ({
  access: "token",
  authorize: (request) => checkToken(request, env.EVENMATCH_TOKEN),
  throttle: (request) => checkRate(request, env.RATE_LIMIT),
  shardWork: DEFAULT_WORK_BUDGET,
  // Twice the platform's most consumers, since it adds them only while there is a backlog.
  window: 500,
}));
