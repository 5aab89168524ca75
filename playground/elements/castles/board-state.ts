/** What a board draws, be it flat or 3D, and the plan of the table that both follow. */
import type { Seat } from "../../../src/domain/core/outcome.ts";
import {
  type CastlesState,
  type Handover,
  type Piece,
  type PieceKind,
  SPOTS,
} from "../../../src/domain/games/castles/view.ts";

/** What the selected piece would do on the tile under the cursor. */
export interface Preview {
  readonly piece: Piece;
  readonly after: CastlesState;
  readonly handovers: readonly Handover[];
}

/** A position, and how the game came to it. */
export interface Position {
  readonly state: CastlesState;
  /** The tile of the latest placement. */
  readonly latest: number | null;
  /** The tiles whose piece that move made or changed. */
  readonly changed: readonly number[];
  readonly lines: readonly string[];
}

export interface BoardState extends Position {
  /** The seat to move, or once the game is over the winner, if there is one. */
  readonly mover: Seat | null;
  readonly selected: PieceKind | null;
  /** The tile under the pointer, or with the keyboard's focus. */
  readonly cursor: number | null;
  readonly preview: Preview | null;
  /** Whether play has led here, and may be shown in motion. A jump in the replay is not. */
  readonly isAnimated: boolean;
}

/** What a board tells the table. */
export interface BoardInput {
  point(tile: number | null): void;
  /** The keyboard has come to the tile. */
  focusOn(tile: number): void;
  select(piece: PieceKind): void;
  place(tile: number): void;
}

/** Rightwards and towards the viewer, in units of a tile's radius. */
export type Point = readonly [x: number, y: number];

export const CENTRES: readonly Point[] = SPOTS.map(({ row, column }) => [(column * Math.sqrt(3)) / 2, row * 1.5]);

/** By tile, one of three shades, so that no two neighbours match. */
export const SHADES: readonly number[] = SPOTS.map(({ column }) => (column + 6) % 3);

/** The corners of a regular polygon, the first of them `turn` of a whole turn clockwise from the top. */
export function polygon(corners: number, radius: number, turn = 0): Point[] {
  return Array.from({ length: corners }, (_, corner) => {
    const angle = 2 * Math.PI * (corner / corners + turn);
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

const STAR = polygon(10, 1.1).map(([x, y], corner): Point => (corner % 2 ? [x * 0.55, y * 0.55] : [x, y]));

/** By seat, the shape that tells its pieces apart without colour: circle, square, triangle and star. */
export const EMBLEMS: readonly (readonly Point[])[] = [
  polygon(32, 0.88),
  polygon(4, 1.08, 1 / 8),
  polygon(3, 1.12),
  STAR,
];
