/** The entry point that wrangler.toml deploys. */
import { createWorker } from "./create.ts";

const worker = createWorker();

export default worker;
export const { Ledger } = worker;
