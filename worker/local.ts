/** The Worker as `npm start` runs it: no token, no rate limit, and short shards, since all share one thread. */
import { checkLocal } from "./guards/local.ts";
import { handlerFor } from "./handler.ts";

export { Ledger } from "./jobs/ledger.ts";

export default handlerFor(() => ({
  access: "open",
  authorize: async (request) => checkLocal(request),
  shardWork: 500_000,
  window: 4,
}));
