/** The hexagon of 37 tiles, numbered row by row from the top left. */

const ROW_LENGTHS = [4, 5, 6, 7, 6, 5, 4];
const MIDDLE_ROW = 3;

/** A tile's place, counted from the centre. Columns are half a tile wide, so that every row has whole ones. */
export interface Spot {
  readonly row: number;
  readonly column: number;
}

export const SPOTS: readonly Spot[] = ROW_LENGTHS.flatMap((length, row) =>
  Array.from({ length }, (_, place) => ({ row: row - MIDDLE_ROW, column: 2 * place - (length - 1) })),
);

export const TILE_COUNT = SPOTS.length;

export const TILES: readonly number[] = SPOTS.map((_, tile) => tile);

function touch(one: Spot, other: Spot): boolean {
  const rows = Math.abs(one.row - other.row);
  const columns = Math.abs(one.column - other.column);
  return (rows === 0 && columns === 2) || (rows === 1 && columns === 1);
}

/** By tile, the tiles adjacent to it. */
export const NEIGHBOURS: readonly (readonly number[])[] = SPOTS.map((spot) =>
  TILES.filter((other) => touch(spot, SPOTS[other])),
);
