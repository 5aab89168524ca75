import * as v from "valibot";
import { fieldSchemas, type GameFields } from "../../core/fields.ts";
import type { BattleContext, Player } from "../../core/game.ts";
import { about, type Checked, integer, oneOf, strictObject } from "../../core/schema.ts";
import { TILE_COUNT } from "./board.ts";

export const CASTLES_LIMITS = {
  castleSupply: TILE_COUNT - 1,
  knightStrength: 1_000_000,
  controlStrength: 1_000_000,
  castlesToWin: 1_000_000,
  playouts: 100_000,
} as const;

const COUNT = { type: "number", min: 1, integer: true } as const;

export const FIELDS = {
  options: {
    contested: {
      type: "text",
      default: "nobody",
      choices: ["nobody", "holder"],
      label: "contested rule",
      about: "Who has a castle when the highest strength is tied.",
    },
    knightStrength: {
      ...COUNT,
      default: 6,
      max: CASTLES_LIMITS.knightStrength,
      about: "A knight's strength with no castle beside it.",
    },
    controlStrength: {
      ...COUNT,
      default: 5,
      max: CASTLES_LIMITS.controlStrength,
      about: "The least strength that controls a castle.",
    },
    castlesToWin: {
      ...COUNT,
      default: 4,
      max: CASTLES_LIMITS.castlesToWin,
      about: "A sole leader with this many castles wins at once.",
    },
    castleSupply: {
      ...COUNT,
      max: CASTLES_LIMITS.castleSupply,
      about: "By default 8 with two players, and 9 with three or four.",
    },
  },
  player: {
    playouts: {
      ...COUNT,
      default: 2000,
      max: CASTLES_LIMITS.playouts,
      isEffort: true,
      aliases: [["playout", "rollouts", "simulations", "iterations"]],
      about: "How many games the `mcts` bot tries out for each move.",
    },
  },
} as const satisfies GameFields;

export const configSchema = strictObject(fieldSchemas(FIELDS.options));
export const playerFields = fieldSchemas(FIELDS.player);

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
});

export type CastlesConfig = Checked<typeof configSchema>;
export type CastlesState = Checked<typeof stateSchema>;
export type Placement = Checked<typeof placementSchema>;
export type PieceKind = Placement["piece"];
export type Tiles = CastlesState["tiles"];
export type Piece = NonNullable<Tiles[number]>;

export interface CastlesPlayer extends Player {
  /** The `mcts` bot's budget for each move. */
  readonly playouts: number;
}

export interface CastlesTypes {
  config: CastlesConfig;
  player: CastlesPlayer;
  state: CastlesState;
  move: Placement;
  entry: Placement;
}

/** All that the rules need of a match. The game has no chance of its own. */
export type Match = Pick<BattleContext<CastlesTypes>, "config" | "players">;
