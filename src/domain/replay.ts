import type { FullBattleRequest } from "./battle-request.ts";
import type { GameTypes } from "./core/game.ts";
import type { FullTournamentRequest } from "./lab/request.ts";

/** The battle request that replays one of a tournament's examples. */
export function exampleRequest<S extends GameTypes>(
  { version, game, seed, players, config, patch }: FullTournamentRequest<S>,
  { round, seating }: { readonly round: number; readonly seating: readonly number[] },
): FullBattleRequest<S> {
  const seated = seating.map((entrant) => players[entrant]);
  return { version, game, seed, round, players: seated, config, ...(patch && { patch }), moves: [] };
}
