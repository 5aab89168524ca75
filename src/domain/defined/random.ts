/** The `random` of a game's context. The draws that each function makes are frozen: stored replays depend on them. */
import type { Stream } from "../core/random.ts";
import { shown } from "./shown.ts";
import type { Random } from "./types.ts";

/** An enum, so that a bundler writes the number into the code. */
enum Range {
  widest = 4294967296,
}

function misuse(name: string, wanted: string, ...given: unknown[]): never {
  throw new RangeError(`random.${name} needs ${wanted}, but got ${given.map(shown).join(" and ")}.`);
}

/** Draws from wherever `stream` is open, and adds to `count.draws`. */
export function createRandom(stream: Stream, count: { draws: number }): Random {
  return {
    next() {
      count.draws++;
      return stream.fraction();
    },
    int(least, most) {
      const size = most - least + 1;
      if (!(Number.isInteger(least) && Number.isInteger(most) && size >= 1 && size <= Range.widest)) {
        misuse("int", "two whole numbers, the lesser first and less than 2^32 apart", least, most);
      }
      count.draws++;
      return least + stream.below(size);
    },
    chance(probability) {
      if (!Number.isFinite(probability)) misuse("chance", "a number from 0 to 1", probability);
      count.draws++;
      return stream.fraction() < probability;
    },
    pick(list) {
      if (!(list?.length > 0)) misuse("pick", "a list that is not empty", list);
      count.draws++;
      return list[stream.below(list.length)];
    },
    shuffle<T>(list: readonly T[]) {
      if (!Array.isArray(list)) misuse("shuffle", "a list", list);
      count.draws += list.length;
      const copy = [...list];
      stream.shuffle(copy);
      return copy;
    },
  };
}

function forbidden(): never {
  throw new Error("Only start, step, play, resample and bots may use random. Keep what they draw in the state.");
}

/** For the functions that the engine may call any number of times. */
export const NO_RANDOM: Random = {
  next: forbidden,
  int: forbidden,
  chance: forbidden,
  pick: forbidden,
  shuffle: forbidden,
};
