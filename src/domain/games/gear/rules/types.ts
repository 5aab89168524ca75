import type { BattleContext, Player } from "../../../core/game.ts";
import type { ItemConfig } from "../../../core/items.ts";
import type { Seat } from "../../../core/outcome.ts";

export type Stat = "attack" | "defense";

export interface Stats {
  readonly attack: number;
  readonly defense: number;
}

/** What a character wears in one slot: one item, or several combined. */
export interface Piece extends Stats {
  readonly name: string;
  readonly slot: string;
}

export interface Item extends Piece {
  readonly id?: string;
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

export interface Pick {
  readonly seat: Seat;
  /** An index into `config.items`. */
  readonly item: number;
  /** Whether the item's slot was already full. */
  readonly overflow: boolean;
}

/** A character in play. Its stats are totals: base, seat bonus and gear. */
export interface Fighter extends Stats {
  readonly name: string;
  /** The damage it takes, if the blow is struck now. */
  readonly damage: number;
  readonly gear: readonly Piece[];
}

export interface GearState {
  /** The items still to pick, as rising indexes into `config.items`. */
  readonly pool: readonly number[];
  readonly picks: readonly Pick[];
  readonly players: readonly Fighter[];
}

export interface GearTypes {
  config: GearConfig;
  player: Character;
  state: GearState;
  move: number;
  entry: number;
}

export type GearContext = BattleContext<GearTypes>;
