/** The memory that program.ts and machine.ts share with ../assembly. One fight is played at a time. */

import { MAX_EXPLOSIONS, POOL_LIMITS } from "../../../core/dice.ts";
import { bytesOf, type Layout } from "../../../core/layout.ts";
import { ledgerAmount, SKILL, UNIT } from "../../../core/ledger.ts";
import { MAX_METRIC } from "../../../core/metrics.ts";
import { HP_SITE, MIN_ROLLED_HP, SWAP_SITE } from "../../../formulas/gear.ts";
import { EXPLOSION_STRIDE, FINE_DIE, FINE_VALUES, POOL_WEIGHT, TERM_STRIDE, WIDE } from "../../../formulas/rolling.ts";
import { PARTY_LIMITS } from "../language/limits.ts";
import { BOTS, EVENTS, TARGETS, TICKS } from "../model/config.ts";
import { ENDLESS } from "../model/model.ts";
import { OPERATIONS } from "../rules/operations.ts";
import { PLAYOUT } from "../rules/playouts.ts";
import { LOTS, STRIDE, TURNS_PER_WAVE } from "../rules/rolls.ts";
import { FIRST_SWEEPS, GREEDY_TRIALS } from "../rules/thinking.ts";

export const STACKS = ["add", "multiply", "replace"] as const;

/** Fighters that can be in memory at once: both sides, and those who have left but can still be read. */
export const SLOTS = 64;

/** The entries that a fighter can have with its gear. */
export const MAX_OPTIONS = 256;

/** Doubles for the formulas of the fight, and as many again for `start`, which a summon runs in the middle of them. */
export const REGISTERS = 32_768;

/** The doubles of a row of `WAVES`: whether it was cleared, each seat's hit points and fallen, the time, and the rest. */
export const WAVE = { isCleared: 0, hpLeft: 1, fallen: 3, time: 5, own: 6, width: 6 + 2 * PARTY_LIMITS.metrics };

/** The words of `RESULT`. `touched` is how many cells of `COUNTS` are not 0. */
export const RESULT = { length: 0, waves: 1, touched: 2, operations: 3, width: 4 };

/**
 * A seat's doubles in `THOUGHT`: its choices, those of them that were measured, and the sums of what these cost `greedy`,
 * one playout, and the fewest playouts that `search` makes.
 */
export const THOUGHT = { choices: 0, measured: 1, greedy: 2, playout: 3, least: 4, width: 5 };

/** A count of rolls is a stamp and a count, for the fight and again for a bot's trials. */
export const COUNTER_BYTES = 16;

/** In a table by text: it names no row, which is an error. The empty name, and a row that is not in play, have 0. */
export const UNKNOWN = -1;

const LEDGER_CELLS = 2 * (PARTY_LIMITS.units * UNIT.width + PARTY_LIMITS.skills * SKILL.width);

/** `{ ownTurnEnd: 1 }` with the prefix "TICKS" is `TICKS_OWN_TURN_END`. */
function named(prefix: string, numbers: Readonly<Record<string, number>>): Record<string, number> {
  const nameOf = (word: string): string => `${prefix}_${word.replace(/[A-Z]/g, "_$&").toUpperCase()}`;
  return Object.fromEntries(Object.entries(numbers).map(([word, number]) => [nameOf(word), number | 0]));
}

function numbered(prefix: string, words: readonly string[]): Record<string, number> {
  return named(prefix, Object.fromEntries(words.map((word, index) => [word, index])));
}

const structs = {
  /**
   * An operand is a cell, which holds an address, and an offset from that address. So one instruction reads a stat, a
   * register or a constant alike. The cell 0 holds 0. See ../assembly/vm.ts for what each `op` makes of the fields.
   */
  Instruction: {
    op: "i32",
    out: "usize",
    xCell: "usize",
    x: "usize",
    yCell: "usize",
    y: "usize",
    detail: "i32",
    /** For a roll at the place `detail`: where a fighter counts its rolls there. */
    counter: "usize",
  },
  /** A formula: its instructions, of which a constant or a stat has none, and the operand that then has its value. */
  Code: { first: "usize", end: "usize", cell: "usize", offset: "usize", operations: "i32" },
  /** A range that an operand has to lie in. */
  Bound: { least: "f64", most: "f64", cell: "usize", offset: "usize" },
  /** Conditions. They hold if its bounds do, and then its instructions run to their end and not past it. */
  Test: { bounds: "usize", boundsEnd: "usize", first: "usize", end: "usize", operations: "i32" },
  /** What the formula in hand is about. Each fighter's cell is the size of a register. */
  Cast: {
    amount: "f64",
    depth: "f64",
    a: "Fighter",
    skill: "usize",
    b: "Fighter",
    raises: "i32",
    giver: "Fighter",
    effectOf: "Skill",
  },
  /** Where a fighter has a stat beneath its statuses and with them. `given` has a double for each status, or NaN. */
  Column: { base: "usize", shown: "usize", stack: "i32", given: "usize" },
  /** Its terms follow it. */
  Dice: { bonus: "f64", terms: "f64" },
  Term: { sign: "f64", count: "f64", sides: "f64", kept: "f64", keepsLowest: "f64", explodes: "f64" },
  Status: {
    /** Its place among those that the program has, which are in the config's order. */
    rank: "i32",
    ticks: "i32",
    maxStacks: "i32",
    lasts: "i32",
    turns: "Dice",
    isRolled: "i32",
    columns: "List",
    /** By event: a `Code`, or 0. */
    on: "List",
  },
  Skill: {
    index: "i32",
    target: "i32",
    /** How many targets are picked, or 0 for all. */
    picks: "i32",
    cooldown: "i32",
    uses: "i32",
    /** Where a fighter has its `Spent`, or 0. */
    spent: "usize",
    /** `can` and `when`. */
    isUsable: "Test",
    /** These two are 0 where there is nothing to work out. */
    where: "Test",
    prefer: "Code",
    /** Whether `prefer` was written with a minus, which is left out of its code. */
    prefersLow: "i32",
    pay: "Code",
    effect: "Code",
    /** The place of the lots among its targets. */
    place: "i32",
    fields: "usize",
  },
  /** `isUsable` has the skill's conditions too, and the next two are the skill's where the entry has none. Where both are numbers, `fixed` has their two doubles. */
  Entry: { skill: "Skill", isUsable: "Test", weight: "Code", priority: "Code", fixed: "usize" },
  /** `events` has a bit for each handler in `on`. */
  Kit: { entries: "List", on: "List", events: "i32" },
  /** `values` has a double for each of `columns`. */
  Item: { index: "i32", slot: "i32", places: "i32", kind: "i32", kit: "Kit", columns: "List", values: "usize" },
  Slot: { site: "i32", capacity: "i32", listed: "List" },
  /** `values` is a fighter's columns before its gear. `usable` has a list of items for each slot. */
  Member: {
    unit: "i32",
    isSummon: "i32",
    kit: "Kit",
    values: "usize",
    hpDice: "Dice",
    own: "List",
    usable: "List",
    draws: "i32",
  },
  /** `waves` has lists of lineups, which are lists of members. `summons` is by the numbers in `unitByText`. */
  Team: { waves: "List", summons: "List", bot: "i32", playouts: "i32" },
  Held: { status: "Status", giver: "Fighter", stacks: "i32", turns: "i32", isFresh: "i32" },
  /** It is closed until its fighter has ended `opens` own turns. */
  Spent: { uses: "i32", opens: "i32" },
  /**
   * Before this lie the columns that stay as `start` left them. After it come the others, each `Spent`, its plan and each
   * `Held`: all that a fight changes is one block, which a bot copies. Then come its gear, entries and counts of rolls.
   */
  Fighter: {
    hp: "f64",
    /** Its slot, which tells it from all that can be compared with it. */
    id: "f64",
    seat: "f64",
    due: "f64",
    fullHp: "f64",
    side: "Side",
    member: "Member",
    serial: "i32",
    /** Its part in the keys of its rolls. */
    roller: "i32",
    entries: "List",
    /** A bit for each event that may find a handler in it. */
    events: "i32",
    isDown: "i32",
    hasLeft: "i32",
    /** Whether its hit points have crossed 0 since settling last looked, and who hurt it if they went down. */
    hasCrossed: "i32",
    cause: "Fighter",
    depth: "i32",
    ownTurns: "i32",
    /** How many statuses it has, and how many skills it has planned. */
    held: "i32",
    planned: "i32",
    /** Where the ledger counts its unit. */
    account: "i32",
  },
  /** Its two lists are from the front. */
  Side: {
    all: "List",
    standing: "List",
    other: "Side",
    seat: "i32",
    team: "Team",
    made: "i32",
    lost: "i32",
    /** The index of the skill and of the unit that it does without, and of the item that it swaps, or -1. */
    without: "i32",
    withoutUnit: "i32",
    swap: "i32",
    /** Where the ledger counts its first skill. */
    account: "i32",
  },
  /** As ../rules/state.ts has them. `actions` is -1 until it is worked out, and `actor` is at `next` in the order. */
  Fight: {
    wave: "f64",
    turn: "f64",
    time: "f64",
    pastTime: "f64",
    length: "i32",
    operations: "i32",
    phase: "i32",
    next: "i32",
    actor: "Fighter",
    isOwnTurn: "i32",
    action: "i32",
    actions: "i32",
  },
  Program: {
    /** The address of a double. */
    leeway: "usize",
    maxTurns: "i32",
    maxUnits: "i32",
    /** How many the config has. */
    columns: "i32",
    units: "i32",
    skills: "i32",
    start: "Code",
    /** One of these two is 0. */
    priority: "Code",
    wait: "Code",
    /** 0 for one action. */
    actions: "Code",
    isBySeat: "i32",
    isPlanned: "i32",
    /** The fields of no skill. */
    noSkill: "usize",
    on: "List",
    /** A bit for each event with a handler: in the config or a status, in a status or an item, and anywhere. */
    events: "i32",
    furtherEvents: "i32",
    handledEvents: "i32",
    /** A bit for each moment at which a status ticks. */
    ticks: "i32",
    metrics: "List",
    teams: "List",
    slots: "List",
    firstAdded: "i32",
    /** By a text's code: a `Status`, a summon's number from 1, and `Dice`. */
    statusByText: "List",
    unitByText: "List",
    diceByText: "List",
    /** The first slot's fighter, which the kernel fills in, the distance to the next, and the offsets of a fighter's parts. */
    fighters: "usize",
    stride: "usize",
    columnsAt: "usize",
    heldAt: "usize",
    planAt: "usize",
    gearAt: "usize",
    entriesAt: "usize",
  },
} as const;

export const LAYOUT = {
  constants: {
    ...{ SLOTS, MAX_OPTIONS, UNKNOWN, ENDLESS, SWAP_SITE, TURNS_PER_WAVE, MAX_METRIC },
    AMOUNT_UNIT: ledgerAmount(1),
    MAX_AMOUNT: ledgerAmount(Number.POSITIVE_INFINITY) / ledgerAmount(1),
    ...named("MAX", PARTY_LIMITS),
    ...named("OPERATIONS", OPERATIONS),
    ...named("LOTS", LOTS),
    ...named("STRIDE", STRIDE),
    ...named("PLAYOUT", PLAYOUT),
    ...named("THOUGHT", THOUGHT),
    ...named("RESULT", RESULT),
    ...{ GREEDY_TRIALS, FIRST_SWEEPS, HP_SITE, MIN_ROLLED_HP, COUNTER_BYTES },
    ...{
      WIDE,
      FINE_VALUES,
      FINE_DIE,
      EXPLOSION_STRIDE,
      TERM_STRIDE,
      POOL_WEIGHT,
      MAX_EXPLOSIONS,
      MAX_POOL: POOL_LIMITS.count,
    },
    ...named("WAVE", WAVE),
    ...named("UNIT", UNIT),
    ...named("SKILL", SKILL),
    ...numbered("ON", EVENTS),
    ...numbered("TARGET", TARGETS),
    ...numbered("TICKS", TICKS),
    ...numbered("BOT", BOTS),
    ...numbered("STACK", STACKS),
  },
  arrays: {
    PROGRAM: [Uint8Array, bytesOf(structs.Program)],
    CAST: [Uint8Array, bytesOf(structs.Cast)],
    /** The `Fight`, and after it both sides and the order. */
    FIGHT: [Uint8Array, 1024],
    REGISTERS: [Float64Array, 2 * REGISTERS],
    RESULT: [Int32Array, RESULT.width],
    THOUGHT: [Float64Array, 2 * THOUGHT.width],
    WAVES: [Float64Array, PARTY_LIMITS.waves * WAVE.width],
    /** By seat: a `List` of the items that were worn. */
    WORN: [Int32Array, 2 * (1 + PARTY_LIMITS.items)],
    /** One fight's part of a ledger, and its cells that are not 0. The caller clears them. */
    COUNTS: [Float64Array, LEDGER_CELLS],
    TOUCHED: [Int32Array, LEDGER_CELLS + 1],
  },
  structs,
} as const satisfies Layout;
