/** `draw` and `swap` of ../rules/gear.ts, over the tables that ../kernel/machine.ts lays out. */
import { ENTRANTS, GROUP, LANES, List, MAX_ITEMS, GearChoices, PLACE_BYTES, Slot, SWAPS, GearLayout } from "layout";
import { setWord, word } from "./lanes";
import { below, DIE_STRIDE, MOMENT_STRIDE, MOMENTS_PER_TURN, wordsAt } from "./rolls";

const WORDS = memory.data(LANES * 4, 64);
const IS_WORN = memory.data(MAX_ITEMS + 1);
const CANDIDATES = memory.data((MAX_ITEMS + 1) * 4, 4);

/** How many items have been looked at one by one. */
export let itemsScanned: f64 = 0;

@inline
function noItem(gearLayout: GearLayout): i32 {
  return gearLayout.slotOf.length - 1;
}

@inline
function choicesOf(gearLayout: GearLayout, seat: i32, lane: i32): GearChoices {
  return changetype<GearChoices>(gearLayout.byEntrant.at(word(ENTRANTS, seat * LANES + lane)));
}

@inline
function offsetOf(site: i32, seat: i32, turn: i32): i32 {
  return site + (seat + turn * MOMENTS_PER_TURN) * MOMENT_STRIDE;
}

@inline
function wordOf(keys: usize, lane: i32, offset: i32, site: i32): i32 {
  return i32x4.extract_lane(wordsAt(keys + (<usize>lane << 3), i32x4.splat(offset), i32x4.splat(site)), 0);
}

/** `gear` is the address of a lane's first place. */
@inline
export function placeOf(gear: usize, places: i32, item: i32): i32 {
  let found = -1;
  for (let place = places - 1; place >= 0; place--) found = select(place, found, word(gear, place * LANES) == item);
  return found;
}

@inline
function roomIn(gearLayout: GearLayout, slot: i32, gear: usize, places: i32): i32 {
  let room = changetype<Slot>(gearLayout.slots.at(slot)).capacity;
  for (let place = 0; place < places; place++) {
    const item = word(gear, place * LANES);
    room -= select(gearLayout.placesOf.at(item), 0, gearLayout.slotOf.at(item) == slot);
  }
  return room;
}

@inline
function wearsKind(gearLayout: GearLayout, gear: usize, places: i32, item: i32): bool {
  const kind = gearLayout.kindOf.at(item);
  let found = 0;
  for (let place = 0; place < places; place++) found |= i32(gearLayout.kindOf.at(word(gear, place * LANES)) == kind);
  return found != 0;
}

/** Picks evenly among the usable items that fit the room and whose kind is not worn, but by the item `leaving`. */
function pickFitting(gearLayout: GearLayout, usable: List, room: i32, gear: usize, places: i32, leaving: i32, random: i32): i32 {
  const kindOf = gearLayout.kindOf;
  for (let place = 0; place < places; place++) {
    const item = word(gear, place * LANES);
    if (item != leaving) store<u8>(IS_WORN + kindOf.at(item), 1);
  }
  let count = 0;
  for (let index = 0; index < usable.length; index++) {
    const item = usable.at(index);
    setWord(CANDIDATES, count, item);
    count += i32(gearLayout.placesOf.at(item) <= room) & i32(item != leaving) & ~load<u8>(IS_WORN + kindOf.at(item));
  }
  for (let place = 0; place < places; place++) store<u8>(IS_WORN + kindOf.at(word(gear, place * LANES)), 0);
  itemsScanned += <f64>(usable.length + 4 * places);
  return count > 0 ? word(CANDIDATES, below(random, count)) : noItem(gearLayout);
}

/** Fills one place of one seat, in every lane, with the slot's `draw`-th item. */
function drawPlace(gearLayout: GearLayout, keys: usize, lanes: i32, seat: i32, slot: i32, draw: i32, place: i32): void {
  const site = changetype<Slot>(gearLayout.slots.at(slot)).site;
  const listed = changetype<Slot>(gearLayout.slots.at(slot)).listed;
  const offset = offsetOf(site, seat, draw);
  for (let lane: usize = 0; lane < <usize>lanes; lane += 4) {
    v128.store(WORDS + (lane << 2), wordsAt(keys + (lane << 3), i32x4.splat(offset), i32x4.splat(site)));
  }

  const none = noItem(gearLayout);
  const firstAdded = gearLayout.firstAdded;
  const worn = gearLayout.worn + <usize>(seat * gearLayout.places) * PLACE_BYTES;
  const out = worn + <usize>place * PLACE_BYTES;
  const length = listed.length;
  if (draw == 0 && changetype<Slot>(gearLayout.slots.at(slot)).isOpen) {
    for (let lane = 0; lane < lanes; lane++) setWord(out, lane, listed.at(below(word(WORDS, lane), length)));
    return;
  }
  for (let lane = 0; lane < lanes; lane++) {
    const choices = choicesOf(gearLayout, seat, lane);
    const gear = worn + (<usize>lane << 2);
    let item = length > 0 ? listed.at(below(word(WORDS, lane), length)) : none;
    let fits = choices.fits.at(item) != 0;
    let room = 1;
    if (draw > 0) {
      room = roomIn(gearLayout, slot, gear, place);
      fits = fits && gearLayout.placesOf.at(item) <= room && !wearsKind(gearLayout, gear, place, item);
    }
    if (!fits || firstAdded < none) {
      const fitting = changetype<List>(choices.fitting.at(slot));
      let second = none;
      if (room > 0 && fitting.length > 0) {
        const random = wordOf(keys, lane, offset + DIE_STRIDE, site);
        second =
          draw > 0 ? pickFitting(gearLayout, fitting, room, gear, place, none, random) : fitting.at(below(random, fitting.length));
      }
      if (!fits || second >= firstAdded) item = second;
    }
    setWord(out, lane, item);
  }
}

function swap(gearLayout: GearLayout, keys: usize, lane: i32, seat: i32, item: i32): void {
  const places = gearLayout.places;
  const gear = gearLayout.worn + <usize>(seat * places) * PLACE_BYTES + (<usize>lane << 2);
  const slot = gearLayout.slotOf.at(item);
  const room = roomIn(gearLayout, slot, gear, places) + gearLayout.placesOf.at(item);
  const usable = changetype<List>(choicesOf(gearLayout, seat, lane).usable.at(slot));
  const random = wordOf(keys, lane, offsetOf(gearLayout.swapSite, seat, item), gearLayout.swapSite);
  setWord(gear, placeOf(gear, places, item) * LANES, pickFitting(gearLayout, usable, room, gear, places, item, random));
}

/** It fills the last group of lanes too, since their items and entrants are read as indexes. */
export function equip(gearLayout: GearLayout, keys: usize, fights: i32, hasSwaps: bool): void {
  const lanes = (fights + GROUP - 1) & -GROUP;
  for (let lane = fights; lane < lanes; lane++) {
    setWord(ENTRANTS, lane, 0);
    setWord(ENTRANTS, LANES + lane, 0);
  }
  for (let seat = 0; seat < 2; seat++) {
    let place = 0;
    for (; place < gearLayout.ownPlaces; place++) {
      const out = gearLayout.worn + <usize>(seat * gearLayout.places + place) * PLACE_BYTES;
      for (let lane = 0; lane < lanes; lane++) setWord(out, lane, choicesOf(gearLayout, seat, lane).own.at(place));
    }
    for (let slot = 0; slot < gearLayout.slots.length; slot++) {
      const draws = changetype<Slot>(gearLayout.slots.at(slot)).draws;
      for (let draw = 0; draw < draws; draw++) drawPlace(gearLayout, keys, lanes, seat, slot, draw, place++);
    }
  }
  if (!hasSwaps) return;
  for (let lane = 0; lane < fights; lane++) swap(gearLayout, keys, lane, word(SWAPS, lane) & 1, word(SWAPS, lane) >> 1);
}
