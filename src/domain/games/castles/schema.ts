import * as v from "valibot";
import { about, integer, oneOf, strictObject } from "../../core/schema.ts";
import { TILE_COUNT } from "./board.ts";
import type { CastlesState } from "./types.ts";

export const CASTLES_LIMITS = {
  castleSupply: TILE_COUNT - 1,
  knightStrength: 1_000_000,
  controlStrength: 1_000_000,
  castlesToWin: 1_000_000,
  playouts: 100_000,
} as const;

function setting(name: keyof typeof CASTLES_LIMITS, description: string): v.GenericSchema<number> {
  return about(description, integer(1, CASTLES_LIMITS[name]));
}

export const configSchema = strictObject({
  contested: v.optional(
    about("Who has a castle when the highest strength is tied.", oneOf("contested rule", ["nobody", "holder"])),
    "nobody",
  ),
  knightStrength: v.optional(setting("knightStrength", "A knight's strength with no castle beside it."), 6),
  controlStrength: v.optional(setting("controlStrength", "The least strength that controls a castle."), 5),
  castlesToWin: v.optional(setting("castlesToWin", "A sole leader with this many castles wins at once."), 4),
  castleSupply: v.optional(setting("castleSupply", "By default 8 with two players, and 9 with three or four.")),
});

export const playerFields = {
  playouts: v.optional(setting("playouts", "How many games the `mcts` bot tries out for each move."), 2000),
};

const piece = oneOf("piece", ["knight", "castle"]);

export const placementSchema = strictObject({
  piece,
  tile: about("Row by row from the top left. 18 is the centre.", integer(0, TILE_COUNT - 1)),
});

export const stateSchema = v.object({
  tiles: about(
    "What stands on each tile. A castle that nobody controls has the owner `null`.",
    v.array(v.nullable(v.object({ piece, owner: v.nullable(v.number()) }))),
  ),
  castlesLeft: v.number(),
  turn: about("How many pieces have been placed.", v.number()),
}) satisfies v.GenericSchema<unknown, CastlesState>;
