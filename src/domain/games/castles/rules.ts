import { IllegalMove } from "../../core/game.ts";
import { type Outcome, outcomeOf, type Seat } from "../../core/outcome.ts";
import { NEIGHBOURS, TILE_COUNT, TILES } from "./board.ts";
import type { CastlesConfig, CastlesState, Match, Piece, PieceKind, Placement, Tiles } from "./schema.ts";

export const ENDINGS = ["early-win", "most-castles", "most-knights", "draw"] as const;

export type Ending = (typeof ENDINGS)[number];

export function supplyOf({ castleSupply }: CastlesConfig, seats: number): number {
  return castleSupply ?? (seats === 2 ? 8 : 9);
}

export function opening({ config, players }: Match): CastlesState {
  return { tiles: TILES.map(() => null), castlesLeft: supplyOf(config, players.length), turn: 0 };
}

export function seatToMove({ players }: Match, { turn }: CastlesState): Seat {
  return turn % players.length;
}

/** Bots draw from this list, so its order is frozen. */
export function legalMoves({ tiles, castlesLeft }: CastlesState): Placement[] {
  const pieces: PieceKind[] = castlesLeft > 0 ? ["knight", "castle"] : ["knight"];
  return TILES.filter((tile) => !tiles[tile]).flatMap((tile) => pieces.map((piece) => ({ piece, tile })));
}

/** Each adjacent castle weakens a knight by 1, whoever owns it. */
export function knightStrength(config: CastlesConfig, tiles: Tiles, tile: number): number {
  const castles = NEIGHBOURS[tile].filter((neighbour) => tiles[neighbour]?.piece === "castle");
  return Math.max(0, config.knightStrength - castles.length);
}

/** By seat, the strength that adjacent knights lend to a tile. */
export function strengthsOn({ config, players }: Match, tiles: Tiles, tile: number): number[] {
  const strengths = players.map(() => 0);
  for (const neighbour of NEIGHBOURS[tile]) {
    const held = tiles[neighbour];
    if (held?.piece === "knight" && held.owner !== null) {
      strengths[held.owner] += knightStrength(config, tiles, neighbour);
    }
  }
  return strengths;
}

/** Of `seats`, those whose value is the highest. */
function highest(values: readonly number[], seats: readonly Seat[] = [...values.keys()]): Seat[] {
  const most = Math.max(...seats.map((seat) => values[seat]));
  return seats.filter((seat) => values[seat] === most);
}

/** A tie for the highest strength leaves the castle unowned, unless the holder may keep it. */
function controller(config: CastlesConfig, strengths: readonly number[], holder: Seat | null): Seat | null {
  const leaders = highest(strengths);
  if (strengths[leaders[0]] < config.controlStrength) return null;
  if (leaders.length === 1) return leaders[0];
  return config.contested === "holder" && holder !== null && leaders.includes(holder) ? holder : null;
}

function judgeCastles(match: Match, tiles: Tiles): Tiles {
  return tiles.map((held, tile) =>
    held?.piece === "castle"
      ? { piece: "castle", owner: controller(match.config, strengthsOn(match, tiles, tile), held.owner) }
      : held,
  );
}

/** Why a placement is illegal in an unfinished game, or `null` if it is legal. */
export function objection({ tiles, castlesLeft }: CastlesState, { piece, tile }: Placement): string | null {
  const held = tiles[tile];
  if (held) return `Tile ${tile} is taken by a ${held.piece}.`;
  return piece === "castle" && castlesLeft === 0 ? "There are no castles left in the supply." : null;
}

export function place(match: Match, state: CastlesState, move: Placement): CastlesState {
  const cause = objection(state, move);
  if (cause) throw new IllegalMove(cause);
  const isCastle = move.piece === "castle";
  const placed: Piece = { piece: move.piece, owner: isCastle ? null : seatToMove(match, state) };
  return {
    tiles: judgeCastles(match, state.tiles.with(move.tile, placed)),
    castlesLeft: state.castlesLeft - Number(isCastle),
    turn: state.turn + 1,
  };
}

/** By seat, how many pieces of a kind it owns. */
export function owned({ players }: Match, { tiles }: CastlesState, piece: PieceKind): number[] {
  return players.map((_, seat) => tiles.filter((held) => held?.piece === piece && held.owner === seat).length);
}

export function outcome(match: Match, state: CastlesState): Outcome | null {
  const castles = owned(match, state, "castle");
  const ending = (first: readonly Seat[], reason: Ending): Outcome => outcomeOf(first, castles, reason);
  const leaders = highest(castles);
  const isAlone = leaders.length === 1;

  if (isAlone && castles[leaders[0]] >= match.config.castlesToWin) return ending(leaders, "early-win");
  if (state.turn < TILE_COUNT) return null;
  if (isAlone) return ending(leaders, "most-castles");
  const first = highest(owned(match, state, "knight"), leaders);
  return ending(first, first.length === 1 ? "most-knights" : "draw");
}
