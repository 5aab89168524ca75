/** Turns finished fights into the columns of a scoresheet, as `outcome` of ../rules/fight.ts would have them. */
import { COUNTERS_PER_ITEM, DOUBTS, ITEM_COUNTS, LANES, MARGINS, METRICS, UNREAD, VERDICTS, GearLayout } from "layout";
import { placeOf } from "./gear";
import { setWord, word } from "./lanes";
import { round } from "./operations";

/** By fight: how it ended. `HP` is by seat first. */
export const HP = memory.data(2 * LANES * 8, 64);

const MAX_SCORE: f64 = 1e9;
const METRIC_UNIT: f64 = 1e6;

/** A byte for each set of seats that still stand: neither, seat 0, seat 1 and both. */
const VERDICT_BYTES: u32 = 0x23_02_01_13;
const RESULT_BYTES: u32 = 0x01_02_00_01;

/** By fight: which of an item's counters for a seat it adds to. */
const RESULTS = memory.data(LANES * 4, 64);

@inline
export function reportFirstBlow(fight: i32, mask: u64): void {
  store<u64>(METRICS + (<usize>fight << 3), mask & reinterpret<u64>(METRIC_UNIT), 2 * LANES * 8);
}

@inline
function scoresAt(hp: usize): v128 {
  return f64x2.pmin(f64x2.pmax(f64x2.splat(0), v128.load(hp)), f64x2.splat(MAX_SCORE));
}

@inline
function scaled(scores: v128, unit: f64): v128 {
  return round(f64x2.mul(scores, f64x2.splat(unit)));
}

@inline
function reportVerdict(fight: i32, standing: i32): void {
  store<u8>(VERDICTS + fight, VERDICT_BYTES >> (standing << 3));
  setWord(RESULTS, fight, ((RESULT_BYTES >> (standing << 3)) & 0xff) + (word(DOUBTS, fight) & UNREAD));
}

/** Not 0 where a fight of the batch may be in doubt. */
export let doubted: i32 = 0;

export function score(fights: i32): void {
  let doubts = 0;
  for (let fight = 0; fight < fights; fight += 2) {
    const at = <usize>fight << 3;
    const first = scoresAt(HP + at);
    const second = scoresAt(HP + at + LANES * 8);
    v128.store(MARGINS + at, f64x2.sub(scaled(first, 100), scaled(second, 100)));
    v128.store(METRICS + at, scaled(first, METRIC_UNIT));
    v128.store(METRICS + at, scaled(second, METRIC_UNIT), LANES * 8);
    const firstStands = i64x2.bitmask(f64x2.gt(first, f64x2.splat(0)));
    const secondStands = i64x2.bitmask(f64x2.gt(second, f64x2.splat(0)));
    reportVerdict(fight, (firstStands & 1) | ((secondStands & 1) << 1));
    reportVerdict(fight + 1, (firstStands >> 1) | (secondStands & 2));
    doubts |= word(DOUBTS, fight) | word(DOUBTS, fight + 1);
  }
  doubted = doubts;
}

/** Adds the batch to `ITEM_COUNTS`. An item that a fighter's own gear has twice counts once. */
export function countItems(gearLayout: GearLayout, fights: i32): void {
  const places = gearLayout.places;
  for (let list = 0; list < 2 * places; list++) {
    const place = list % places;
    const worn = gearLayout.worn + <usize>(list - place) * LANES * 4;
    const counts = ITEM_COUNTS + (list < places ? 0 : COUNTERS_PER_ITEM * 2);
    const mayRepeat = place > 0 && place < gearLayout.ownPlaces;
    for (let fight = 0; fight < fights; fight++) {
      const item = word(worn, place * LANES + fight);
      if (mayRepeat && placeOf(worn + (<usize>fight << 2), place, item) >= 0) continue;
      const counter = item * COUNTERS_PER_ITEM + word(RESULTS, fight);
      setWord(counts, counter, word(counts, counter) + 1);
    }
  }
}
