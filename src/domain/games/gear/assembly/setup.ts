/** What the caller writes before it plays: ../kernel/simd.ts is the other side. Stats are in hundredths. */
import { MAX_BOTS, MAX_ITEMS, VECTOR } from "./columns";

const MAX_SLOTS = 16;
export const MAX_ENTRANTS: i32 = 4096;
export const MAX_BATTLES: i32 = 65536;

/** An item's fate is two bits: the seat that took it, and below that whether it was discarded. */
export const FATES: i32 = 4;

/** By item and fate, two `f64`: what it adds to the damage that seat 0 deals, and to the damage that seat 0 takes. */
export const ITEM_BLOWS = memory.data(MAX_ITEMS * FATES * 16, 16);
/** The same by entrant and seat. */
export const ENTRANT_BLOWS = memory.data(MAX_ENTRANTS * 2 * 16, 16);
/** By bot and item, an `i16`: its slot in the low `slotBits`, and above them how much the bot likes it. */
export const TRAITS = memory.data(MAX_BOTS * MAX_ITEMS * 2, 16);
/** By entrant, an `i8`. It is negative for an entrant whose battles the caller plays itself. */
export const BOT_OF = memory.data(MAX_ENTRANTS, 16);
/** By slot, a byte. */
export const CAPACITIES = memory.data(MAX_SLOTS, 16);
/** The items that are not banned, as `i16`. */
export const IN_PLAY = memory.data(MAX_ITEMS * 2, 16);
/** By item, a byte. */
export const IS_BANNED = memory.data(MAX_ITEMS, 16);
/** Two `i32` entrants for each table. */
export const SEATINGS = memory.data(MAX_BATTLES * 8, 16);

export let keyLeft: i32 = 0;
export let keyRight: i32 = 0;
export let poolSize: i32 = 0;
/** All items, those that a deal starts from before a patch adds any, and those that are not banned. */
export let items: i32 = 0;
export let originalItems: i32 = 0;
export let itemsInPlay: i32 = 0;

export function setDeal(left: i32, right: i32, pool: i32, all: i32, original: i32, inPlay: i32): void {
  keyLeft = left;
  keyRight = right;
  poolSize = pool;
  items = all;
  originalItems = original;
  itemsInPlay = inPlay;
}

/** Bit `turn` is the seat that picks. */
export let seatsByTurn: i32 = 0;
export let slots: i32 = 0;
export let slotBits: i32 = 0;
export let discards: bool = false;
export let minDamage: f64 = 0;

export function setRules(seats: i32, slotCount: i32, bits: i32, discard: bool, floor: f64): void {
  seatsByTurn = seats;
  slots = slotCount;
  slotBits = bits;
  discards = discard;
  minDamage = floor;
}

export let bots: i32 = 0;
export let likingBits: i32 = 0;
/** Sets of bots: those that pay no heed to room, and those to which a stand-in has the place of the item it replaces. */
export let ignoringRoom: i32 = 0;
export let keepingPlaces: i32 = 0;

export function setBots(count: i32, bits: i32, ignoring: i32, keeping: i32): void {
  bots = count;
  likingBits = bits;
  ignoringRoom = ignoring;
  keepingPlaces = keeping;
}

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
