import { env } from "cloudflare:workers";
import { createApp } from "./app.ts";

const { WORK_BUDGET } = env as { WORK_BUDGET?: number };

export default createApp({ workBudget: WORK_BUDGET });
