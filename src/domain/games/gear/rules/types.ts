import * as v from "valibot";
import type { BattleContext, Player } from "../../../core/game.ts";
import { about, type Checked } from "../../../core/schema.ts";
import type { GearConfig, Item } from "./schema.ts";

export type { GearConfig, Item };

export type Stats = GearConfig["seatBonus"][number];
export type Stat = keyof Stats;

/** A character's stats are its base, its seat bonus and its gear. */
const totals = { name: v.string(), attack: v.number(), defense: v.number() };

export const stateSchema = v.object({
  pool: about("The items still to pick, as rising indexes into `config.items`.", v.array(v.number())),
  picks: v.array(
    v.object({ seat: v.number(), item: v.number(), overflow: about("Whether its slot was full.", v.boolean()) }),
  ),
  players: v.array(
    v.object({
      ...totals,
      damage: about("The damage taken, if the blow is struck now.", v.number()),
      gear: about("By slot: one item, or several combined.", v.array(v.object({ ...totals, slot: v.string() }))),
    }),
  ),
});

export type GearState = Checked<typeof stateSchema>;
export type Pick = GearState["picks"][number];
export type Fighter = GearState["players"][number];
export type Piece = Fighter["gear"][number];

export interface GearTypes {
  config: GearConfig;
  player: Player & Stats;
  state: GearState;
  move: number;
  entry: number;
}

export type GearContext = BattleContext<GearTypes>;
