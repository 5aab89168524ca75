import * as v from "valibot";
import { fieldSchemas, type GameFields } from "../../core/fields.ts";
import type { BattleContext, Player } from "../../core/game.ts";
import { about, type Checked, type CheckedEntries, integer, oneOf, strictObject } from "../../core/schema.ts";
import { TILE_COUNT } from "./board.ts";

const COUNT = { type: "number", min: 1, max: 1_000_000, integer: true } as const;

export const FIELDS = {
  options: {
    contested: {
      type: "text",
      default: "nobody",
      choices: ["nobody", "holder"],
      label: "contested rule",
      about: "Who has a castle when the highest strength is tied.",
    },
    knightStrength: { ...COUNT, default: 6, about: "A knight's strength with no castle beside it." },
    controlStrength: { ...COUNT, default: 5, about: "The least strength that controls a castle." },
    castlesToWin: { ...COUNT, default: 4, about: "A sole leader with this many castles wins at once." },
    castleSupply: { ...COUNT, max: TILE_COUNT - 1, about: "By default 8 with two players, and 9 with three or four." },
  },
  player: {
    playouts: {
      ...COUNT,
      default: 2000,
      max: 100_000,
      isEffort: true,
      aliases: [["playout", "rollouts", "simulations", "iterations"]],
      about: "How many games the `mcts` bot tries out for each move.",
    },
  },
} as const satisfies GameFields;

const piece = oneOf("piece", ["knight", "castle"]);

export const SCHEMAS = {
  config: strictObject(fieldSchemas(FIELDS.options)),
  player: fieldSchemas(FIELDS.player),
  entry: strictObject({
    piece,
    tile: about("Row by row from the top left. 18 is the centre.", integer(0, TILE_COUNT - 1)),
  }),
  state: v.object({
    tiles: about(
      "What stands on each tile. A castle that nobody controls has the owner `null`.",
      v.array(v.nullable(v.object({ piece, owner: v.nullable(v.number()) }))),
    ),
    castlesLeft: v.number(),
    turn: about("How many pieces have been placed.", v.number()),
  }),
};

export type CastlesConfig = Checked<typeof SCHEMAS.config>;
export type CastlesState = Checked<typeof SCHEMAS.state>;
export type Placement = Checked<typeof SCHEMAS.entry>;
export type PieceKind = Placement["piece"];
export type Tiles = CastlesState["tiles"];
export type Piece = NonNullable<Tiles[number]>;
export type CastlesPlayer = Player & CheckedEntries<typeof SCHEMAS.player>;

export interface CastlesTypes {
  config: CastlesConfig;
  player: CastlesPlayer;
  state: CastlesState;
  move: Placement;
  entry: Placement;
}

/** All that the rules need of a match. The game has no chance of its own. */
export type Match = Pick<BattleContext<CastlesTypes>, "config" | "players">;
