import { opening, place } from "../../../src/domain/games/castles/rules.ts";
import { narrate } from "../../../src/domain/games/castles/transcript.ts";
import type { CastlesState, Placement, Table } from "../../../src/domain/games/castles/types.ts";

/** A position, and how the game came to it. */
export interface Moment {
  readonly state: CastlesState;
  readonly tile: number | null;
  readonly lines: readonly string[];
}

/** The opening, and the position after each move. */
export function momentsOf(table: Table, moves: readonly Placement[]): Moment[] {
  let state = opening(table);
  const moments: Moment[] = [{ state, tile: null, lines: narrate(table, null, state) }];
  for (const move of moves) {
    const before = state;
    state = place(table, before, move);
    moments.push({ state, tile: move.tile, lines: narrate(table, before, state) });
  }
  return moments;
}
