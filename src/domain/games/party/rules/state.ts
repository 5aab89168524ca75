/** A fight between two steps, which is JSON. Units, skills, statuses and items are indexes into the config's lists. */

import type { BattleContext, TournamentSetup } from "../../../core/game.ts";
import type { Roster } from "../../../core/loadouts.ts";
import type { MetricValues } from "../../../core/metrics.ts";
import type { Outcome, Seat } from "../../../core/outcome.ts";
import type { Stats } from "../../../formulas/vocabulary.ts";
import type { EventName, PartyConfig, Team } from "../model/config.ts";

interface Held {
  readonly status: number;
  stacks: number;
  turns: number;
  /** The id of whoever last gave it. */
  giver: number;
  /** Whether it was given during the own turn that its holder is having. */
  isFresh: boolean;
}

/** For a skill that has a cooldown or a limit, once the fighter has used it. */
interface Spent {
  readonly skill: number;
  uses: number;
  /** The ends of own turns that are to pass before it opens again. */
  closed: number;
}

export interface Fighter {
  /** Counts all the fighters of a battle from 0, in the order in which they were made. */
  readonly id: number;
  readonly seat: Seat;
  /** The same among its side, and anew for each wave of seat 1. Its rolls are keyed by it. */
  readonly serial: number;
  /** Tells it from the others in a transcript, as "Goblin 2" does. */
  readonly name: string;
  readonly unit: number;
  /** An index into its squad's members, or `null` for a summoned one. */
  readonly member: number | null;
  readonly gear: readonly number[];
  /** By column: with its gear on, and beneath its statuses. */
  readonly values: (number | string)[];
  /** Its hit points once `start` had run. */
  fullHp: number;
  /** In the order of the config's list. */
  statuses: Held[];
  readonly spent: Spent[];
  /** Whether it had fallen when settling last looked. */
  isDown: boolean;
  hasLeft: boolean;
  /** On a clock: the time of its next own turn, unless that is not after the last turn's. */
  due: number;
  /** Under `plan`: the skills that it chose for this turn. */
  plan: readonly number[];
}

interface Side {
  /** From the front, the fallen too. */
  fighters: Fighter[];
  /** The next `serial`. */
  made: number;
  summoned: number;
  /** How many of its fallen have left the field. */
  lost: number;
  /** The items that any of its fighters has worn. */
  gear: readonly number[];
}

/** A usable entry of a fighter's skills. */
export interface Option {
  /** An index into the fighter's entries: its own, and then its gear's. */
  readonly entry: number;
  readonly skill: number;
  /** The ids of those who can be its target, from the front. */
  readonly candidates: readonly number[];
}

interface WaveEnd {
  readonly isCleared: boolean;
  readonly metrics: MetricValues;
}

/** A fighter as pages and results show it. Its `stats` are with its statuses. */
export interface Portrait extends Pick<Fighter, "id" | "seat" | "name" | "unit" | "gear" | "fullHp"> {
  readonly stats: Readonly<Stats>;
  readonly statuses: readonly Pick<Held, "status" | "stacks" | "turns">[];
}

/** The row that a handler is written in. */
export interface HandlerOwner {
  readonly kind: "config" | "unit" | "item" | "status";
  readonly index: number;
}

/**
 * `fighter`, `by` and `targets` are ids. What follows a "use" or a "handler" was done by its steps, up to the next event
 * that is no "damage", "healing", "stat", "status", "clear", "leave" or "summon". `working` has a line for each step.
 */
export type FightEvent =
  | {
      readonly kind: "wave";
      readonly wave: number;
      readonly sides: readonly (readonly Portrait[])[];
      readonly working: string[];
    }
  | { readonly kind: "waveEnd"; readonly wave: number; readonly isCleared: boolean }
  | { readonly kind: "turn"; readonly turn: number; readonly time: number }
  /** The fight is too long to record, and no event follows. */
  | { readonly kind: "cut" }
  | ({ readonly fighter: number } & (
      | {
          readonly kind: "use";
          readonly skill: number;
          readonly targets: readonly number[];
          readonly working: string[];
        }
      /** One that changed nothing and rolled nothing is left out. */
      | {
          readonly kind: "handler";
          readonly event: EventName;
          readonly owner: HandlerOwner;
          readonly working: string[];
        }
      /** It has no usable skill, or it chose none. */
      | { readonly kind: "idle" | "pass" }
      /** It planned a skill that is no longer usable. */
      | { readonly kind: "lost"; readonly skill: number }
      /** `amount` includes overkill, and `hp` is what is left. */
      | { readonly kind: "damage" | "healing"; readonly by: number; readonly amount: number; readonly hp: number }
      /** Any other stat, beneath the statuses. It is a cost where `pay` changed it. */
      | {
          readonly kind: "stat";
          readonly stat: string;
          readonly from: number;
          readonly to: number;
          readonly isCost: boolean;
        }
      | {
          readonly kind: "status";
          readonly by: number;
          readonly status: number;
          readonly stacks: number;
          readonly turns: number;
        }
      /** Steps cleared a status, or its turns ran out, or it ended with a fall or a wave. */
      | { readonly kind: "clear" | "expire" | "lapse"; readonly status: number }
      | { readonly kind: "fall"; readonly by: number }
      | { readonly kind: "rise" | "leave" }
      /** `at` is its index among its side. */
      | {
          readonly kind: "summon";
          readonly by: number;
          readonly at: number;
          readonly made: Portrait;
          readonly working: string[];
        }
    ));

/** What is played next. */
export type Phase = "wave" | "turn" | "plan" | "order" | "ownTurn" | "action" | "turnEnd";

export interface PartyState {
  wave: number;
  /** These two start from 0 in each wave. */
  turn: number;
  time: number;
  /** The turns begun in all waves, and the time of those that are over. */
  length: number;
  pastTime: number;
  operations: number;
  /** About how many characters the events of the whole fight have taken. */
  recorded: number;
  nextId: number;
  readonly sides: readonly Side[];
  /** Those that have left the field, while a status may still name one as its giver. */
  departed: Fighter[];
  /** How often each fighter has rolled at each place in this turn. */
  rolls: readonly (readonly [fighter: number, place: number, count: number])[];

  phase: Phase;
  /** The ids of those who have yet to plan, or to finish their own turn. The first is at it. */
  waiting: number[];
  /** Whether that one is having its own turn. */
  isOwnTurn: boolean;
  /** How many of its `actions` it has taken or planned. `actions` is `null` until it is worked out. */
  action: number;
  actions: number | null;
  /** What it is to choose among. A fight stops only for a choice, so there are none once it is over. */
  options: readonly Option[];

  waves: readonly WaveEnd[];
  outcome: Outcome | null;
  /** By seat, from the front: the fighters as the last step left them. Only a single battle has them. */
  portraits: readonly (readonly Portrait[])[];
  /** What happened in the last step. */
  events: FightEvent[];
}

/**
 * A skill by its id or name. `target` is a fighter's id, where the skill takes one target and is not only being planned.
 * Where it takes several, they are those that it prefers, or with "random" any.
 */
export type Move = "pass" | { readonly skill: string; readonly target?: number | "random" };

export interface PartyTypes {
  config: PartyConfig;
  player: Team;
  state: PartyState;
  move: Move;
  entry: Move;
}

export type PartyContext = BattleContext<PartyTypes>;

export type PartySetup = TournamentSetup<PartyTypes>;
export type PartyRoster = Roster<PartyTypes["config"], PartyTypes["player"]>;

export const SEATS = [0, 1] as const;

export function newState(): PartyState {
  return {
    ...{ wave: 0, turn: 0, time: 0, length: 0, pastTime: 0, operations: 0, recorded: 0, nextId: 0 },
    sides: SEATS.map(() => ({ fighters: [], made: 0, summoned: 0, lost: 0, gear: [] })),
    departed: [],
    rolls: [],
    ...{ phase: "wave", waiting: [], isOwnTurn: false, action: 0, actions: null, options: [] },
    waves: [],
    outcome: null,
    portraits: [],
    events: [],
  };
}

function copyOfFighter(fighter: Fighter): Fighter {
  const { values, statuses, spent } = fighter;
  return {
    ...fighter,
    values: [...values],
    statuses: statuses.map((held) => ({ ...held })),
    spent: spent.map((each) => ({ ...each })),
  };
}

/** A state to play on from, with no events yet. */
export function copyOf(state: PartyState): PartyState {
  return {
    ...state,
    sides: state.sides.map((side) => ({ ...side, fighters: side.fighters.map(copyOfFighter) })),
    departed: state.departed.map(copyOfFighter),
    waiting: [...state.waiting],
    events: [],
  };
}
