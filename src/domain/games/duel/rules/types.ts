import * as v from "valibot";
import type { BattleContext, Player, TournamentSetup } from "../../../core/game.ts";
import { about, type Checked, type CheckedEntries, oneOf, optional, strictObject } from "../../../core/schema.ts";
import { formula } from "../../../formulas/declarations.ts";
import type { GearConfig, Wearer } from "../../../formulas/gear.ts";
import { metricsEntry } from "../../../formulas/metrics.ts";
import type { Declarations, StatValue } from "../../../formulas/vocabulary.ts";

export interface Character extends Player, Wearer {
  readonly [stat: string]: StatValue | readonly string[] | Player["playersAt"] | null;
}

const orderSchema = strictObject({
  strikes: optional("How many strikes `a` makes in a turn. 1 by default.", formula),
  priority: optional("The highest strikes first.", formula),
  wait: optional("In place of the two above: the time until `a` strikes.", formula),
  ties: optional(
    "Who goes first at equal priorities or times.",
    oneOf("rule for ties", ["random", "seat", "together"]),
  ),
});

/** The formulas of a config, beside those that every game of formulas has. */
export const FORMULAS = {
  start: v.nullish(about("Steps run once, before the first turn.", formula)),
  order: optional("Who strikes when.", orderSchema, {}),
  strike: v.nullish(about("The steps of one strike, by `a` at `b`.", formula)),
  damage: v.nullish(about("In place of `strike`: the hit points that a strike takes.", formula)),
  turnEnd: v.nullish(about("Steps run after each turn.", formula)),
  metrics: metricsEntry,
};

export interface DuelConfig extends Declarations, GearConfig, CheckedEntries<typeof FORMULAS> {
  readonly maxTurns: number;
}

const numbers = v.array(v.number());

const fighter = v.object({
  gear: about("Indexes into `config.items`, in the order in which they were put on.", numbers),
  fullHp: about("Its hit points as the first turn began.", v.number()),
  stats: about(
    "With its gear on, and with what `start` made.",
    v.record(v.string(), v.union([v.number(), v.string()])),
  ),
  strikes: about("How many it has made.", v.number()),
  due: about("Under `order.wait`, the time of its next strike, once that is worked out.", v.nullable(v.number())),
});

const event = v.object({
  kind: about("The steps that were run.", v.picklist(["start", "strike", "turnEnd"])),
  seat: about("The fighter who was `a`.", v.number()),
  strike: v.number(),
  together: about("Whether the other fighter ran the same steps at once.", v.boolean()),
  damage: about("The hit points that `b` lost by it.", v.number()),
  missed: about("Whether it was a strike that assigned no `b.hp`, and changed none of its other stats.", v.boolean()),
  hp: about("By seat, once it and any partner are over.", numbers),
  changes: v.array(v.object({ seat: v.number(), stat: v.string(), from: v.number(), to: v.number() })),
  rolls: v.array(v.object({ formula: v.string(), value: v.number() })),
  working: about("A line for each step taken, with the values in place of the names.", v.array(v.string())),
});

export const stateSchema = v.object({
  turn: about("How many turns have been played.", v.number()),
  time: v.number(),
  firstBlow: about("Whether a fighter ended the fight with its first strike.", v.boolean()),
  operations: about("What the formulas have done so far, counted against the limit of that name.", v.number()),
  characters: about("About how long the transcript is so far. A long one is cut short.", v.number()),
  fighters: v.array(fighter),
  events: about("What happened in the last turn, or at the start.", v.array(event)),
});

export type DuelState = Checked<typeof stateSchema>;
export type Fighter = Checked<typeof fighter>;
export type FightEvent = Checked<typeof event>;
export type Change = FightEvent["changes"][number];

/** Nobody has a choice to make, so there are no moves. */
export interface DuelTypes {
  config: DuelConfig;
  player: Character;
  state: DuelState;
  move: never;
  entry: never;
}

export type DuelContext = BattleContext<DuelTypes>;

export type DuelSetup = TournamentSetup<DuelTypes>;

/** Who fights, and by what rules. */
export type Lineup = Pick<DuelSetup, "config" | "entrants" | "opponents">;
