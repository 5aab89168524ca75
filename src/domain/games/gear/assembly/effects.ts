/** Drafts each deal once as it is, and once more for each item with a stand-in, as ../lab/effects.ts describes. */
import { Purpose } from "../../../core/assembly/random";
import { dealEach, draftEach } from "./battles";
import { BATCH, COLUMN, column, lane, MAX_POOL, VECTOR } from "./columns";
import { itemAt, markPool, openStream, POOL, undealtItem } from "./deal";
import { TOOK_SECOND } from "./draft";
import { cell, marginsOf } from "./scoring";
import { bareBlows, items, itemsInPlay, minDamage, poolSize, slotBits, TRAITS } from "./setup";
import { BEFORE_STAND_IN, NO_STAND_IN } from "./ties";

/** By round, then by place, three `f64`: the item, and the score and the margin that it added for its taker. */
export const EFFECTS = memory.data(MAX_POOL * BATCH * 24, 16);

/** By place, a column of items. */
const STAND_INS = memory.data(MAX_POOL * <i32>COLUMN, 16);
const REPLACED = memory.data(<i32>COLUMN, 16);
/** Of the draft with no stand-in. */
const PLAIN_MARGINS = memory.data(BATCH * 8, 16);
const PLAIN_TOOK_SECOND = memory.data(<i32>COLUMN, 16);

function chooseStandIns<T>(round: i32, firstStep: i32): void {
  markPool<T>(round, true);
  for (let place = 0; place < poolSize; place++) {
    const item = itemAt<T>(place, round);
    openStream(round, Purpose.effects, firstStep + item);
    const blank = items + (load<i16>(<usize>item * 2, TRAITS) & ((1 << slotBits) - 1));
    store<T>(column<T>(place) + lane<T>(round), itemsInPlay == poolSize ? blank : undealtItem(), STAND_INS);
  }
  markPool<T>(round, false);
}

/** Call once the stand-ins are in the pools. */
function orderStandIns<T>(place: i32, rounds: i32): void {
  for (let at: usize = 0; at < lane<T>(rounds); at += VECTOR) {
    const standIn = v128.load(column<T>(place) + at, POOL);
    let before = i32x4.splat(0);
    for (let other = poolSize - 1; other >= 0; other--) {
      before = v128.sub<T>(v128.add<T>(before, before), v128.lt<T>(v128.load(column<T>(other) + at, POOL), standIn));
    }
    v128.store(at, before, BEFORE_STAND_IN);
  }
}

@inline
function marginIn(round: i32): f64 {
  return f64x2.extract_lane(marginsOf(bareBlows(round), cell(0, round), f64x2.splat(minDamage)), 0);
}

@inline
function signOf(margin: f64): i32 {
  return <i32>(margin > 0) - <i32>(margin < 0);
}

function compare<T>(place: i32, rounds: i32): void {
  for (let round = 0; round < rounds; round++) {
    const out = EFFECTS + <usize>(round * poolSize + place) * 24;
    const margin = load<f64>(lane<f64>(round), PLAIN_MARGINS);
    const without = marginIn(round);
    const side = 1 - 2 * ((<i32>load<T>(lane<T>(round), PLAIN_TOOK_SECOND) >> place) & 1);
    store<f64>(out, itemAt<T>(place, round));
    store<f64>(out, side * (signOf(margin) - signOf(without)), 8);
    store<f64>(out, <f64>side * (margin - without), 16);
  }
}

/** `firstStep` is the step of the effects stream that belongs to item 0. */
export function measure<T>(rounds: i32, firstStep: i32): void {
  dealEach<T>(rounds);
  draftEach<T>(rounds, NO_STAND_IN);
  memory.copy(PLAIN_TOOK_SECOND, TOOK_SECOND, lane<T>(rounds));
  for (let round = 0; round < rounds; round++) {
    store<f64>(lane<f64>(round), marginIn(round), PLAIN_MARGINS);
    chooseStandIns<T>(round, firstStep);
  }
  for (let place = 0; place < poolSize; place++) {
    memory.copy(REPLACED, POOL + column<T>(place), lane<T>(rounds));
    memory.copy(POOL + column<T>(place), STAND_INS + column<T>(place), lane<T>(rounds));
    orderStandIns<T>(place, rounds);
    draftEach<T>(rounds, place);
    memory.copy(POOL + column<T>(place), REPLACED, lane<T>(rounds));
    compare<T>(place, rounds);
  }
}
