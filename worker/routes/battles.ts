import type { Context } from "hono";
import { accepts } from "hono/accepts";
import * as v from "valibot";
import { planBattle } from "../../src/domain/battle-plan.ts";
import type { Games } from "../../src/domain/core/game.ts";
import { optional, strictObject } from "../../src/domain/core/schema.ts";
import { printable } from "../../src/domain/core/text.ts";
import { checkBattleFits, playedWithin } from "../budget.ts";
import { withSeedTold } from "../problem.ts";
import { queryValue, readQuery } from "../request.ts";

const PAUSED = 'A person is to move. The JSON answer lists the legal moves, and the request takes them in "moves".';

export const battleQuerySchema = strictObject({
  game: optional("The game to play.", v.string()),
  seed: optional("Decides all chance. Drawn at random when missing.", v.string()),
  round: optional("Which of the seed's deals to play.", queryValue({ type: "integer", minimum: 0 }, v.string())),
});

/** A `round` that is no number stays text, for the request's own schema to refuse. */
export function battleInQuery(c: Context): unknown {
  const { round, ...rest } = readQuery(c, battleQuerySchema);
  return { ...rest, round: round !== undefined && /^-?\d+$/.test(round) ? Number(round) : round };
}

/** A seed fixes a battle, until the next deployment changes a game's rules. */
export function battleCaching({ req }: Context): string | undefined {
  return req.query("seed") === undefined ? undefined : "public, max-age=300";
}

export function answerBattle(c: Context, games: Games, document: unknown, workBudget: number): Response {
  const plan = planBattle(games, document);
  checkBattleFits(plan, workBudget);
  const result = withSeedTold(plan.request.seed, () => playedWithin(workBudget, plan.play));
  const supports = ["application/json", "text/plain"];
  c.header("Vary", "Accept");
  if (accepts(c, { header: "Accept", supports, default: supports[0] }) !== "text/plain") return c.json<object>(result);
  // Plain text mostly goes from curl straight to a terminal.
  const lines = [...result.transcript.map(printable), ...(result.outcome ? [] : [PAUSED])];
  return c.text(`${lines.join("\n")}\n`);
}
