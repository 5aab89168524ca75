import type { Notation } from "../../core/game.ts";
import type { SoccerTypes } from "./types.ts";

/** Run-length encoding: an entry is `[ticks, left, right]`. */
export const notation: Notation<SoccerTypes> = {
  read: ([times, ...moves]) => ({ moves, times }),
  append(runs, [left, right]) {
    const last = runs.at(-1);
    if (last && last[1] === left && last[2] === right) runs[runs.length - 1] = [last[0] + 1, left, right];
    else runs.push([1, left, right]);
  },
};
