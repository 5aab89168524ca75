/** What the table says about a tile, beyond the transcript. */
import type { Seat } from "../../../src/domain/core/outcome.ts";
import { seatNames } from "../../../src/domain/core/text.ts";
import { knightStrength, strengthsOn } from "../../../src/domain/games/castles/rules.ts";
import type { CastlesState, Table } from "../../../src/domain/games/castles/types.ts";
import type { Preview } from "./board-state.ts";

function nameOf({ players }: Table, seat: Seat | null): string {
  return seat === null ? "nobody" : seatNames(players)[seat];
}

export function occupant(table: Table, { tiles }: CastlesState, tile: number): string {
  const held = tiles[tile];
  if (!held) return "empty";
  const piece = `${nameOf(table, held.owner)}'s ${held.piece}`;
  return held.piece === "knight" ? `${piece}, strength ${knightStrength(table.config, tiles, tile)}` : piece;
}

/** What a move would change, a sentence at a time. */
export function forecast(table: Table, { piece, after, handovers }: Preview, tile: number): string[] {
  const changes = handovers.map(({ tile: changed, from, to }) => {
    const castle = changed === tile ? "the new castle" : `castle ${changed}`;
    return to === null ? `${nameOf(table, from)} would lose ${castle}.` : `${nameOf(table, to)} would take ${castle}.`;
  });
  return [
    ...(piece === "knight" ? [`A knight here has strength ${knightStrength(table.config, after.tiles, tile)}.`] : []),
    ...(changes.length > 0 ? changes : ["No castle would change hands."]),
  ];
}

/** All that hovering shows of a tile, as one label. */
export function spokenTile(table: Table, state: CastlesState, tile: number, preview: Preview | null): string {
  const strengths = strengthsOn(table, state.tiles, tile).flatMap((strength, seat) =>
    strength > 0 ? [`${nameOf(table, seat)} has strength ${strength}.`] : [],
  );
  const changes = preview ? forecast(table, preview, tile) : [];
  return [`Tile ${tile}, ${occupant(table, state, tile)}.`, ...strengths, ...changes].join(" ");
}
