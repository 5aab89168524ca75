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

/** One fight in 600 lasts 10,000 turns, and the pilot meets none. */
export const RARELY_ENDLESS = {
  game: "duel",
  seed: 1,
  rounds: 30_000,
  players: [{}],
  config: {
    stats: { hp: 100 },
    start: "a.ghost = chance(0.04)",
    damage: "a.ghost && b.ghost ? 0 : 1d99",
    maxTurns: 10_000,
  },
};

/** What a seed decides in a tournament's result, without its wording. */
export function figuresOf({ seats, standings, length, metrics, items, effects, encounters }) {
  return JSON.parse(JSON.stringify({ seats, standings, length, metrics, items, effects, encounters }));
}
