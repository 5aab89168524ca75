/** Who sits where in a round-robin round. */
import type { Field } from "../game.ts";
import { Purpose, Stream } from "../random/stream.ts";

export interface Schedule {
  /** Battles a round. */
  readonly tables: number;
  /** Whether every round has the same seatings. */
  readonly fixed: boolean;
  /** One entrant index per seat, one table after another. The array is reused by the next call. */
  seatings(round: number): Int32Array;
}

export function tableCount(entrants: number, seats: number): number {
  return seats === 2 && entrants > 1 ? entrants * (entrants - 1) : entrants;
}

/** Each pair in turn, both ways round. */
function duels(entrants: number): Int32Array {
  const seatings = new Int32Array(2 * tableCount(entrants, 2));
  for (let earlier = 0, at = 0; earlier < entrants; earlier++) {
    for (let later = earlier + 1; later < entrants; later++, at += 4)
      seatings.set([earlier, later, later, earlier], at);
  }
  return seatings;
}

/** Each cyclic window of a shuffled order, which gives every entrant every seat once. */
function windows({ key, entrants, seats }: Field): Schedule["seatings"] {
  const order = new Int32Array(entrants.length);
  const seatings = new Int32Array(order.length * seats);
  const stream = new Stream();
  return (round) => {
    for (let place = 0; place < order.length; place++) order[place] = place;
    stream.enter(key, round).open(Purpose.seating, 0).shuffle(order);
    for (let table = 0; table < order.length; table++) {
      for (let seat = 0; seat < seats; seat++) seatings[table * seats + seat] = order[(table + seat) % order.length];
    }
    return seatings;
  };
}

export function scheduleOf(field: Field): Schedule {
  const { entrants, seats } = field;
  const tables = tableCount(entrants.length, seats);
  if (entrants.length > 1 && seats > 2) return { tables, fixed: false, seatings: windows(field) };
  const seatings = entrants.length === 1 ? new Int32Array(seats) : duels(entrants.length);
  return { tables, fixed: true, seatings: () => seatings };
}
