import type { FullBattleRequest } from "./battle-request.ts";
import { type BattleContext, type Design, type GameTypes, playerAgainst } from "./core/game.ts";
import { seedKey } from "./core/random.ts";
import type { Example } from "./engine/result.ts";
import type { FullTournamentRequest } from "./lab/request.ts";

/** The request for one battle under a tournament's seed and rules. */
export function battleOf<S extends GameTypes>(
  request: FullTournamentRequest<S>,
  seated: Omit<Design<S>, "config">,
  round = 0,
): FullBattleRequest<S> {
  const { version, game, revision, seed, config, patch } = request;
  const rules = { version, game, ...(revision !== undefined && { revision }) };
  return { ...rules, seed, round, ...seated, config, ...(patch && { patch }), moves: [] };
}

/** The battle request that replays one of a tournament's examples. */
export function exampleRequest<S extends GameTypes>(
  request: FullTournamentRequest<S>,
  { round, seating }: Omit<Example, "about">,
): FullBattleRequest<S> {
  const [first, ...others] = seating.map((entrant) => [...request.players, ...(request.opponents ?? [])][entrant]);
  return battleOf(
    request,
    request.opponents ? { players: [first], opponents: others } : { players: [first, ...others] },
    round,
  );
}

export function contextOf<S extends GameTypes>(
  request: FullBattleRequest<S>,
  { players, opponents, config }: Design<S> = request,
): BattleContext<S> {
  const context = { key: seedKey(request.seed), round: request.round, players, config };
  if (!opponents) return context;
  return { ...context, players: [playerAgainst(players[0], opponents[0]), ...opponents], hasOpponent: true };
}
