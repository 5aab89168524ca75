import type { Notation } from "../../game.ts";
import type { SoccerShape } from "./types.ts";

/** Run-length encoding: an entry is `[ticks, left, right]`. */
export const notation: Notation<SoccerShape> = {
  read: ([times, ...moves]) => ({ moves, times }),
  append(runs, [left, right]) {
    const last = runs.at(-1);
    if (last && last[1] === left && last[2] === right) runs[runs.length - 1] = [last[0] + 1, left, right];
    else runs.push([1, left, right]);
  },
};
