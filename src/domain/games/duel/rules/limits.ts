import { FORMULA_LIMITS } from "../formulas/limits.ts";

export const DUEL_LIMITS = {
  ...FORMULA_LIMITS,
  stats: 64,
  /** What `start` may assign beside the stats. */
  variables: 64,
  options: 64,
  tables: 16,
  /** A table's rows, and the different columns in them. */
  tableSide: 100,
  items: 1000,
  slots: 16,
  capacity: 16,
  /** One fighter's, in a turn. */
  strikes: 16,
  maxTurns: 10_000,
  /** In one fight. Running a formula counts its size and `RUN_OPERATIONS`, and each die counts one. */
  operations: 5_000_000,
} as const;

/** What it costs to run a formula at all, beside its values and operations. */
export const RUN_OPERATIONS = 20;
