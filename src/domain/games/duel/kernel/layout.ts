/** The memory that machine.ts shares with ../assembly. A batch of fights lies in columns, with a lane for each fight. */
import { MAX_EXPLOSIONS } from "../../../core/dice.ts";
import { countersPerItem } from "../../../core/items.ts";
import type { Layout } from "../../../core/layout.ts";
import { DUEL_LIMITS } from "../rules/limits.ts";

/** A column of this many doubles is 2 KB, so a simple game's all fit the nearest cache. */
export const LANES = 256;

/** Operations take this many lanes at a time, as four vectors. A value that all lanes share is one such group. */
export const GROUP = 8;

/** A fighter's gear lies in places, each with a word for each lane. */
export const PLACE_BYTES = LANES * 4;

/** The rule of a pool of dice is one number: its sides, with these added. One that keeps none explodes. */
export const POOL = { KEPT: 1024, KEEPS_LOWEST: 32_768 } as const;

const MAX_ITEMS = DUEL_LIMITS.items;
const COUNTERS_PER_ITEM = countersPerItem(2);

/** Fights in doubt are counted this far on in `ITEM_COUNTS`, where nobody reads. */
const UNREAD = (MAX_ITEMS + 1) * COUNTERS_PER_ITEM;

export const LAYOUT = {
  constants: { LANES, GROUP, PLACE_BYTES, MAX_ITEMS, COUNTERS_PER_ITEM, UNREAD, ...POOL, MAX_EXPLOSIONS },
  arrays: {
    ROUNDS: [Float64Array, LANES],
    /** By seat, then by fight. */
    ENTRANTS: [Int32Array, 2 * LANES],
    /** 2 × item + seat for a swap, or else -1. */
    SWAPS: [Int32Array, LANES],
    LENGTHS: [Int32Array, LANES],
    /** Not 0 where the fight may have broken a rule, so that the interpreter is to play it. */
    DOUBTS: [Int32Array, LANES],
    VERDICTS: [Uint8Array, LANES],
    MARGINS: [Float64Array, LANES],
    /** Each seat's hit points left, and then the first blows. Further metrics are in a program's own columns. */
    METRICS: [Float64Array, 3 * LANES],
    ITEM_COUNTS: [Int32Array, 2 * UNREAD],
  },
  structs: {
    Instruction: {
      op: "i32",
      out: "usize",
      x: "usize",
      y: "usize",
      z: "usize",
      /** A roll's site, or the address of a table. */
      detail: "i32",
      /** The most dice, or the length of the table. */
      limit: "i32",
    },
    /** Instructions that end with `stop`, and what running them costs for each lane. */
    Segment: { instructions: "usize", cost: "i32" },
    /** `strike` is run until no lane has one pending. */
    Turn: { begin: "Segment", strike: "Segment", end: "Segment", maxStrikes: "i32" },
    Slot: {
      site: "i32",
      capacity: "i32",
      /** The most items that anyone draws for it. */
      draws: "i32",
      listed: "List",
      /** Whether the first pick from `listed` suits everyone. */
      isOpen: "i32",
    },
    GearChoices: {
      own: "List",
      /** By slot: the items that it can use, and those of them that fit beside its own gear. */
      usable: "List",
      fitting: "List",
      /** By item: whether it is in `fitting`. */
      fits: "List",
    },
    GearLayout: {
      slots: "List",
      /** By entrant. */
      byEntrant: "List",
      /** By item. One more entry stands for no item, and is in no slot. */
      slotOf: "List",
      placesOf: "List",
      kindOf: "List",
      firstAdded: "i32",
      swapSite: "i32",
      /** A fighter has `places`, from the address `worn` on, with its own gear in the first `ownPlaces`. */
      ownPlaces: "i32",
      places: "i32",
      worn: "usize",
    },
    Program: {
      seedLeft: "i32",
      seedRight: "i32",
      gearLayout: "GearLayout",
      setup: "Segment",
      firstTurn: "Turn",
      laterTurn: "Turn",
      finish: "Segment",
      maxTurns: "i32",
      /** A fight that lasts longer may be over the limit on operations. */
      safeTurns: "i32",
      /** Where the turn's number goes. */
      turn: "usize",
      /** The columns that the kernel itself reads. */
      keys: "usize",
      firstHp: "usize",
      secondHp: "usize",
      firstBlow: "usize",
      doubt: "usize",
      pending: "usize",
      /** How many strikes each lane has in every turn. It is 0 where that is not known, or the same for all. */
      strikes: "usize",
      /** The addresses of the columns that last from turn to turn, ending with 0. */
      lasting: "usize",
      /** For `finish`: pairs of columns, ending with 0. A fight that ends is copied from the first to the second. */
      kept: "usize",
      /** Where its length goes, and the lanes that `finish` doubts. The second is 0 where there is nothing to finish. */
      finalTurn: "usize",
      finalDoubt: "usize",
    },
  },
} as const satisfies Layout;
