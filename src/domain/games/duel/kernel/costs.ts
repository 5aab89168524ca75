/** What the parts of a fight cost, measured against one addition in one lane. */
import type { Node } from "./graph.ts";
import type { Instruction } from "./program.ts";

/** The cost of one classic gear battle, which is the unit of work. */
export const COST_PER_WORK = 600;

export const COST = {
  /** Handing a fight to the kernel, and counting its result. */
  fight: 160,
  /** Drawing one item. */
  place: 15,
  /** Looking at one item of a slot, to see whether it fits. */
  scannedItem: 4,
  /** Moving one of a finished fight's columns. */
  column: 2,
  /** Going from one segment to the next, and looking for finished fights. */
  segment: 2,
  die: 5,
  /** Starting an instruction costs as much as this many lanes of it. */
  startingLanes: 8,
  /** On the interpreter: one of `DUEL_LIMITS.operations`, a fight's start, and a stat that is given or added. */
  operation: 135,
  interpretedFight: 18_000,
  interpretedStat: 150,
  /** There too: an item that a draw looks at, and each that is worn, with which it is compared. */
  interpretedItem: 45,
  interpretedWorn: 4,
} as const;

/** Those that cost more than 1. */
const OPERATION_COSTS: Partial<Record<Node["op"], number>> = {
  select: 2,
  round: 2,
  rekey: 3,
  divide: 3,
  sqrt: 5,
  gather: 2,
  at: 4,
  search: 20,
  remainder: 30,
  pow: 300,
  chance: 4,
  uniform: 5,
  rand: 5,
  dice: 2,
  pool: 10,
};

/** For each lane. Dice cost `COST.die` each besides. */
export function costOf(instructions: readonly Instruction[]): number {
  return instructions.reduce<number>(
    (cost, { node }) => cost + ((node && OPERATION_COSTS[node.op]) ?? 1),
    COST.segment,
  );
}
