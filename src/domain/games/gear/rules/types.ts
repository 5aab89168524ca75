import * as v from "valibot";
import type { BattleContext, Player } from "../../../core/game.ts";
import type { ItemConfig } from "../../../core/items.ts";
import type { Named } from "../../../core/lists.ts";
import { about, type Checked } from "../../../core/schema.ts";

export type Stat = "attack" | "defense";

export interface Stats {
  readonly attack: number;
  readonly defense: number;
}

export interface Item extends Stats, Named {
  readonly slot: string;
  /** Stands for the item in a combined name. The first word of `name` when missing. */
  readonly adjective?: string;
  /** For grouping and pricing in reports. The rules ignore them. */
  readonly tags?: Readonly<Record<string, number | string>>;
}

export interface Slot {
  readonly capacity: number;
  /** The stats that its items may give. */
  readonly stats: readonly Stat[];
}

export interface GearConfig extends ItemConfig<Item> {
  readonly poolSize: number;
  readonly overflow: "combine" | "discard";
  readonly order: "alternate" | "snake";
  readonly seatBonus: readonly Stats[];
  readonly minDamage: number | null;
  readonly slots: Readonly<Record<string, Slot>>;
}

export interface Character extends Player, Stats {}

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
  player: Character;
  state: GearState;
  move: number;
  entry: number;
}

export type GearContext = BattleContext<GearTypes>;
