import { createWorker } from "evenmatch/worker";
import nim from "./nim.ts";

const worker = createWorker({ games: [nim] });

export default worker;
export const { Ledger } = worker;
