/** What a player chooses before a battle, such as its gear or its line-up. A search for builds varies it. */
import type { GameFields } from "./fields.ts";

/** The word in `builds.vary` for the items. Any other list goes by its own name. */
export const GEAR = "gear";

/** What a rack may hold. Each is an index into the rack's list. */
export interface Offer {
  readonly rows: readonly number[];
  /** The places that are free. */
  readonly room: number;
  /** By row: the places that it takes, where that is not 1. */
  readonly places?: readonly number[];
  /** By row: a number that no two chosen rows may share, where that is not the row's own. */
  readonly kinds?: readonly number[];
  /** What is in it whatever is chosen. */
  readonly own?: readonly number[];
}

/** One slot of one wearer, or one place in a line-up. */
export interface Rack {
  /** One of the game's lists, or a player's field that has `choices`. */
  readonly list: string;
  /** Whether it may be left with room that something would fit. */
  readonly isOptional?: boolean;
  /** Whether one row may be in it twice, or in two places of the line-up. */
  readonly repeats?: boolean;
  /** It is a place in the line-up, and holds one row. */
  readonly isInLineup?: boolean;
  /** Whose it is: a member, or else the earlier rack whose row is that member. */
  readonly wearer?: { readonly name: string } | number;
  /** `member` is that row. */
  offer(member: number): Offer;
}

export interface Loadouts<Player> {
  readonly racks: readonly Rack[];
  /** `rows` has what is chosen for each rack. `keyOf` gives the id or the name that refers to a row of a list. */
  player(rows: readonly (readonly number[])[], keyOf: (list: string, row: number) => string): Player;
}

export interface Varied {
  readonly vary: readonly string[];
  /** How many members, where not as many as the player has. */
  readonly size?: number;
  readonly repeats?: boolean;
}

/** All of a tournament's setup that making a kernel may read. */
export interface Roster<Config, Player> {
  readonly config: Config;
  readonly entrants: readonly Player[];
  /** How many of the last entrants are opponents. */
  readonly opponents?: number;
}

export interface Outfitter<Config, Player> {
  /** The words that `builds.vary` may have, beside a player's fields that have `choices`. */
  readonly varies: readonly string[];
  /** Whether players wear gear that is drawn by lot, beside what they chose. */
  drawsGear(config: Config): boolean;
  /** The most candidates to hand to one kernel. */
  readonly perKernel: number;
  /** What each of them costs it before the first battle. */
  entrantWork(config: Config, player: Player): number;
  /** What making a kernel costs, where that is much less than the set-up of a price, which has a pilot in it. */
  kernelWork?(roster: Roster<Config, Player>): number;
  /** Throws `InputError`. */
  of(config: Config, player: Player, varied: Varied): Loadouts<Player>;
}

/** In any game, a build may choose the value of these. */
export function fieldsWithChoices({ player }: GameFields): string[] {
  return Object.keys(player).filter((name) => player[name].choices && !player[name].isEffort);
}
