import { refuse } from "../../../src/domain/core/errors.ts";
import { TILES } from "../../../src/domain/games/castles/board.ts";
import { objection, opening, outcome, place } from "../../../src/domain/games/castles/rules.ts";
import { narrate } from "../../../src/domain/games/castles/transcript.ts";
import type { CastlesState, Placement, Table } from "../../../src/domain/games/castles/types.ts";

/** A position, and how the game came to it. */
export interface Position {
  readonly state: CastlesState;
  readonly tile: number | null;
  readonly lines: readonly string[];
}

/** A saved result has not been through the API, so its moves may be anything. */
function faultOf(table: Table, state: CastlesState, move: Placement | null): string | null {
  if (outcome(table, state)) return "The game is over, so no move can follow.";
  const isPlacement = (move?.piece === "knight" || move?.piece === "castle") && TILES.includes(move.tile);
  return isPlacement ? objection(state, move) : `Expected a knight or a castle, on a tile from 0 to ${TILES.at(-1)}.`;
}

/** The opening, and the position after each move. Throws `InputError` for an illegal move. */
export function positionsOf(table: Table, moves: readonly Placement[]): Position[] {
  let state = opening(table);
  const positions: Position[] = [{ state, tile: null, lines: narrate(table, null, state) }];
  for (const [index, move] of moves.entries()) {
    const fault = faultOf(table, state, move);
    if (fault) refuse(`/moves/${index}`, `Illegal move. ${fault}`);
    const before = state;
    state = place(table, before, move);
    positions.push({ state, tile: move.tile, lines: narrate(table, before, state) });
  }
  return positions;
}
