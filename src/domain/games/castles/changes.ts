/** What differs between two positions, for those who tell or show a move. */
import type { Seat } from "../../core/outcome.ts";
import { TILES } from "./board.ts";
import type { CastlesState, Placement } from "./types.ts";

/** A castle changing hands. `null` is nobody. */
export interface Handover {
  readonly tile: number;
  readonly from: Seat | null;
  readonly to: Seat | null;
}

/** The pieces in `after` on tiles that were empty. */
export function placements(before: CastlesState, after: CastlesState): Placement[] {
  return after.tiles.flatMap((held, tile) => (held && !before.tiles[tile] ? [{ piece: held.piece, tile }] : []));
}

/** A castle that has only just been placed was nobody's. */
export function handovers(before: CastlesState, after: CastlesState): Handover[] {
  return TILES.filter((tile) => after.tiles[tile]?.piece === "castle")
    .map((tile) => ({ tile, from: before.tiles[tile]?.owner ?? null, to: after.tiles[tile]?.owner ?? null }))
    .filter(({ from, to }) => from !== to);
}
