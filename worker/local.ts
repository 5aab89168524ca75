/** The Worker as `npm start` runs it: with no token and no rate limit. */
import { checkLocal } from "./guards/local.ts";
import { handlerFor } from "./handler.ts";
import { LOCAL_PACE } from "./jobs/pace.ts";

export { Ledger } from "./jobs/ledger.ts";

export default handlerFor(() => ({
  access: "open",
  authorize: async (request) => checkLocal(request),
  pace: LOCAL_PACE,
}));
