/** What ../kernel/simd.ts sets before it plays, beside the arrays of the layout. */
import { BOT_OF, ENTRANT_BLOWS, SEATINGS } from "layout";
import { VECTOR } from "./columns";

export let keyLeft: i32 = 0;
export let keyRight: i32 = 0;
export let poolSize: i32 = 0;
/** All items, those that a deal starts from before a patch adds any, and those that are not banned. */
export let items: i32 = 0;
export let originalItems: i32 = 0;
export let itemsInPlay: i32 = 0;

/** Bit `turn` is the seat that picks. */
export let seatsByTurn: i32 = 0;
export let slots: i32 = 0;
export let slotBits: i32 = 0;
export let discards: bool = false;
export let minDamage: f64 = 0;

export let bots: i32 = 0;
export let likingBits: i32 = 0;
/** Sets of bots: those that pay no heed to room, and those to which a stand-in has the place of the item it replaces. */
export let ignoringRoom: i32 = 0;
export let keepingPlaces: i32 = 0;

@inline
export function seatAt(turn: i32): i32 {
  return (seatsByTurn >> turn) & 1;
}

@inline
export function entrantAt(table: i32, seat: i32): i32 {
  return load<i32>(<usize>(table * 2 + seat) * 4, SEATINGS);
}

@inline
export function botAt(table: i32, seat: i32): i32 {
  return load<i8>(entrantAt(table, seat), BOT_OF);
}

/** The two blows at a table before any gear is worn. */
@inline
export function bareBlows(table: i32): v128 {
  const first = v128.load(<usize>entrantAt(table, 0) * 2 * VECTOR, ENTRANT_BLOWS);
  return f64x2.add(first, v128.load(<usize>entrantAt(table, 1) * 2 * VECTOR + VECTOR, ENTRANT_BLOWS));
}
