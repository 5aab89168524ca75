/** What rounds cost, counted in classic gear battles. */
import type { Field, Game } from "../game.ts";
import { bracketBattles } from "./bracket.ts";
import { tableCount } from "./schedule.ts";

/** The lots, and the counting, of one knockout battle. */
const BRACKET_WORK = 3;

export function roundWork(game: Game, { config, entrants, seats }: Field): number {
  return game.roundWork(config, entrants, tableCount(entrants.length, seats));
}

/** Nobody knows who will go through, so this assumes that the costliest entrant always does. */
export function knockoutWork(game: Game, field: Field): number {
  const { entrants, seats } = field;
  const battles = bracketBattles(entrants.length, seats);
  const sides = entrants.map((entrant) => roundWork(game, { ...field, entrants: [entrant] }) / seats);
  const furtherSittings = Math.max(0, battles * seats - sides.length);
  return sides.reduce((sum, side) => sum + side, furtherSittings * Math.max(...sides) + battles * BRACKET_WORK);
}
