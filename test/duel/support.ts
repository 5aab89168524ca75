import { readFileSync } from "node:fs";
import { InputError } from "../../src/domain/core/errors.ts";
import { battle } from "../../src/index.ts";

export const readJson = (file: string) => JSON.parse(readFileSync(file, "utf8"));

/** What `run` gives, or the message that refuses it. */
export function attempt(run) {
  try {
    return run();
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** A battle between A and B, who strike in that order unless the config says otherwise. */
export function fight(config: object, players: object[] = [{}, {}], rest: object = {}) {
  return battle({
    game: "duel",
    seed: "test",
    players: players.map((player, seat) => ({ name: "AB"[seat], ...player })),
    config: { stats: { hp: 100, atk: 7, def: 2 }, order: { ties: "seat" }, maxTurns: 1, ...config },
    ...rest,
  } as never) as ReturnType<typeof battle<"duel">>;
}
