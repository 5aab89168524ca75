import { contextOf } from "../../src/domain/replay.ts";
import { battle } from "../../src/index.ts";

export { attempt, readJson } from "../duel/support.ts";

/** A request in which seat 0 goes first, and a skill takes its user's `atk` unless the config says otherwise. */
export function party(config: object, left: unknown, right: unknown, rest: object = {}) {
  const team = (name, given) => ({ name, ...(Array.isArray(given) ? { units: given } : given) });
  return {
    game: "party",
    seed: "test",
    players: [team("Left", left)],
    opponents: [team("Right", right)],
    config: {
      stats: { hp: 10, atk: 1, n: 0 },
      order: { ties: "seat" },
      effect: "b.hp -= a.atk",
      maxTurns: 1,
      ...config,
    },
    ...rest,
  } as never;
}

export function fight(...request: Parameters<typeof party>) {
  const result = battle<"party">(party(...request));
  return {
    ...result,
    context: contextOf(result.request, result.patched),
    log: result.transcript.filter((line) => !line.startsWith(" ")),
    /** By seat, from the front. */
    stat: (name: string) => result.state.sides.map((side) => side.map(({ stats }) => stats[name])),
    names: result.state.sides.map((side) => side.map(({ name }) => name)),
  };
}
