import type { Game, Player } from "../game.ts";
import { tableCount } from "./schedule.ts";

/** What one round-robin round costs, counted in classic gear battles. */
export function roundWork(game: Game, config: object, entrants: readonly Player[], seats: number): number {
  const tables = tableCount(entrants.length, seats);
  if (game.roundWork) return game.roundWork(config, entrants, tables);
  const sittings = (tables * seats) / entrants.length;
  return entrants.reduce((sum, entrant) => sum + sittings * game.work(config, entrant, seats), 0);
}
