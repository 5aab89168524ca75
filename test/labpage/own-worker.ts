/** A Worker whose only game is one that no page has the code of. */
import { workerFor } from "../../worker/handler.ts";
import { LOCAL_PACE } from "../../worker/jobs/pace.ts";
import { highCard } from "../support/toy.ts";

const worker = workerFor([highCard], () => ({ access: "open", authorize: async () => {}, pace: LOCAL_PACE }));

export default worker;
export const { Ledger } = worker;
