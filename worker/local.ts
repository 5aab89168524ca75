/** The Worker as `npm start` runs it: with no token and no rate limit. */
import { BUILT_IN_GAMES } from "../src/domain/games/index.ts";
import { checkLocal } from "./guards.ts";
import { workerFor } from "./handler.ts";
import { LOCAL_PACE } from "./jobs/pace.ts";

const worker = workerFor(BUILT_IN_GAMES, () => ({
  access: "open",
  authorize: async (request) => checkLocal(request),
  pace: LOCAL_PACE,
}));

export default worker;
export const { Ledger } = worker;
