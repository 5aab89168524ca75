/** The API. It knows nothing of Cloudflare, so the command serves it from Node too. */
import { Hono } from "hono";
import { cors } from "hono/cors";
import { planBattle } from "../src/domain/battle/plan.ts";
import { DEFAULT_WORK_BUDGET } from "../src/domain/limits.ts";
import { planTournament, runPlan } from "../src/domain/tournament/plan.ts";
import { readDocument } from "./body.ts";
import { checkBattleFits, checkTournamentFits } from "./budget.ts";
import { HttpProblem, problemResponse } from "./problem.ts";
import { listGames } from "./routes/games.ts";

export interface Host {
  readonly workBudget?: number;
}

export function createApp({ workBudget = DEFAULT_WORK_BUDGET }: Host = {}): Hono {
  const app = new Hono();
  app.use("/v1/*", cors());
  app.get("/v1/games", (c) => c.json(listGames(workBudget)));
  app.on(["GET", "POST"], "/v1/battles", async (c) => {
    const { round, ...query } = c.req.query();
    const plan = planBattle(
      c.req.method === "POST" ? await readDocument(c.req.raw) : { ...query, round: Number(round ?? 0) },
    );
    checkBattleFits(plan, workBudget);
    return Response.json(plan.play());
  });
  app.post("/v1/tournaments", async (c) => {
    const plan = planTournament(await readDocument(c.req.raw));
    checkTournamentFits(plan, workBudget);
    return Response.json(runPlan(plan));
  });
  app.notFound(() => problemResponse(new HttpProblem(404, "There is no such route.")));
  app.onError(problemResponse);
  return app;
}
