import type { FullBattleRequest } from "./battle-request.ts";
import type { GameTypes } from "./core/game.ts";
import type { FullTournamentRequest } from "./lab/request.ts";

/** The battle request that replays one of a tournament's examples. */
export function exampleRequest<S extends GameTypes>(
  { version, game, revision, seed, players, opponents, config, patch }: FullTournamentRequest<S>,
  { round, seating }: { readonly round: number; readonly seating: readonly number[] },
): FullBattleRequest<S> {
  const seated = opponents
    ? { players: [players[seating[0]]], opponents: [opponents[seating[1] - players.length]] }
    : { players: seating.map((entrant) => players[entrant]) };
  return {
    version,
    game,
    ...(revision !== undefined && { revision }),
    seed,
    round,
    ...seated,
    config,
    ...(patch && { patch }),
    moves: [],
  };
}
