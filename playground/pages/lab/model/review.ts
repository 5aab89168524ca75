/** The server checks and prices each draft, since only it has the game's code. */
import type { Problem } from "../../../../src/domain/core/errors.ts";
import type { Plan } from "../../../../src/domain/tournament-plan.ts";
import { ApiError, post } from "../../../elements/api.ts";
import type { Draft } from "./draft.ts";
import { requestOf } from "./requests.ts";
import type { Values } from "./values.ts";

type Priced = Pick<Plan, "request" | "rounds" | "battlesPerRound" | "workPerRound">;

export type Planner = (request: object) => Promise<Priced>;

export const planOf: Planner = (request) => post("/v1/plans", request);

export interface Review {
  /** The pointers of `problems` count this draft's rows. */
  readonly draft: Draft;
  readonly problems: readonly Problem[];
  /** Missing where there are problems, or the server did not answer. */
  readonly plan?: Priced;
}

export async function reviewOf(draft: Draft): Promise<Review> {
  // What may change is checked only by a tuning.
  const { vary: _, ...tuning } = (draft.settings.tuning ?? {}) as Values;
  try {
    return { draft, problems: [], plan: await planOf({ ...requestOf(draft), tuning }) };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { draft, problems: error.errors };
  }
}
