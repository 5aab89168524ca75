/**
 * What counts against a fight's limit on operations. A kernel may count more, and leave such a fight to the interpreter.
 *
 * - Running a formula counts `run` and its `size`, which has the functions and derived stats that it uses written out,
 *   and leaves out the bodies of loops. A value that is one literal, and a formula with no steps, count nothing.
 * - Each pass of a loop, or of a list's function, counts its `Pass.size`. Each die counts one.
 * - The rules themselves count the rest of `OPERATIONS`.
 *
 * A script's `priority`, `weight` and `prefer` count in the same way, but against a limit for each choice.
 */
import { RUN_OPERATIONS } from "../../../formulas/limits.ts";

export const OPERATIONS = {
  run: RUN_OPERATIONS,
  /** As a turn begins, for each fighter on the field. */
  turn: 20,
  /** For each entry of a fighter's skills, whenever it is asked whether that is usable. */
  entry: 10,
  /** For each fighter that is made, beside one for each of its columns. */
  fighter: 50,
} as const;

/** What an operation costs the interpreter. */
export const WORK_PER_OPERATION = 0.33;

/** Recording and telling a character costs as much as this many operations. They do not count against the limit. */
export const OPERATIONS_PER_CHARACTER = 8;
