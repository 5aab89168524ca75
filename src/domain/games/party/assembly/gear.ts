/** `GearRules` of ../../../formulas/gear.ts: what a new fighter wears, and what that gives it. */
import {
  Column, Fighter, HP_SITE, Item, List, MAX_ITEMS, MAX_OPTIONS, MIN_ROLLED_HP, Slot, STACK_ADD, STACK_REPLACE, STRIDE_COUNT,
  STRIDE_DIE, SWAP_SITE, WORN,
} from "layout";
import { exert } from "./meter";
import { lotAt, rollDice } from "./rolls";
import { at, doubt, gearOf, has, indexIn, program, push, put, removeAt } from "./state";

const FITTING = memory.data(4 + 4 * MAX_ITEMS, 4);

@inline
export function wornBy(seat: i32): List {
  return changetype<List>(WORN + <usize>seat * (4 + 4 * MAX_ITEMS));
}

/** Whether an item could join the gear, once the item with the index `leaving` is off. */
@inline
function isFree(worn: List, item: Item, leaving: i32): bool {
  for (let index = 0; index < worn.length; index++) {
    const other = at<Item>(worn, index);
    if (other.kind == item.kind && other.index != leaving) return false;
  }
  return item.index != leaving;
}

/** The items of a slot that could be put on next, with `freed` more places from the item `leaving`. */
function fittingIn(fighter: Fighter, slot: i32, freed: i32, leaving: i32): List {
  const worn = gearOf(fighter);
  const fitting = changetype<List>(FITTING);
  fitting.length = 0;
  let room = at<Slot>(program.slots, slot).capacity + freed;
  for (let index = 0; index < worn.length; index++) {
    if (at<Item>(worn, index).slot == slot) room -= at<Item>(worn, index).places;
  }
  if (room <= 0) return fitting;
  const usable = at<List>(fighter.member.usable, slot);
  exert(usable.length * (1 + (worn.length >> 2)));
  for (let index = 0; index < usable.length; index++) {
    const item = at<Item>(usable, index);
    if (item.places <= room && isFree(worn, item, leaving)) push<Item>(fitting, item);
  }
  return fitting;
}

function draw(fighter: Fighter): void {
  for (let index = 0; index < program.slots.length; index++) {
    const slot = at<Slot>(program.slots, index);
    for (let offset = fighter.roller; ; offset += STRIDE_COUNT) {
      const fitting = fittingIn(fighter, index, 0, -1);
      if (fitting.length == 0) break;
      const second = at<Item>(fitting, lotAt(slot.site, offset + STRIDE_DIE, fitting.length));
      const isListed = second.index < program.firstAdded;
      const first = isListed ? at<Item>(slot.listed, lotAt(slot.site, offset, slot.listed.length)) : second;
      push<Item>(gearOf(fighter), indexIn<Item>(fitting, first) < 0 ? second : first);
    }
  }
}

function swap(fighter: Fighter, place: i32): void {
  const worn = gearOf(fighter);
  const item = at<Item>(worn, place);
  const others = fittingIn(fighter, item.slot, item.places, item.index);
  if (others.length == 0) removeAt(worn, place);
  else put<Item>(worn, place, at<Item>(others, lotAt(SWAP_SITE, fighter.roller + item.index * STRIDE_COUNT, others.length)));
}

function addEntries(fighter: Fighter, added: List): void {
  const entries = changetype<List>(changetype<usize>(fighter) + program.entriesAt);
  const before = fighter.entries;
  if (before.length + added.length > MAX_OPTIONS) doubt();
  if (before != entries) memory.copy(changetype<usize>(entries), changetype<usize>(before), <usize>(before.length + 1) << 2);
  for (let index = 0; index < added.length; index++) push<usize>(entries, added.at(index));
  fighter.entries = entries;
}

export function wear(fighter: Fighter, item: Item): void {
  const columns = item.columns;
  for (let index = 0; index < columns.length; index++) {
    const column = at<Column>(columns, index);
    let value = load<f64>(item.values + (<usize>index << 3));
    const before = load<f64>(changetype<usize>(fighter) + column.base);
    if (column.stack != STACK_REPLACE) value = column.stack == STACK_ADD ? before + value : before * value;
    if (!isFinite(value)) doubt();
    store<f64>(changetype<usize>(fighter) + column.base, value);
    store<f64>(changetype<usize>(fighter) + column.shown, value);
  }
  fighter.events |= item.kit.events;
  if (item.kit.entries.length > 0) addEntries(fighter, item.kit.entries);
  const worn = wornBy(fighter.side.seat);
  if (indexIn<usize>(worn, item.index) < 0) push<usize>(worn, item.index);
  exert(4 + columns.length + (worn.length >> 2));
}

export function dress(fighter: Fighter): void {
  const worn = gearOf(fighter);
  const own = fighter.member.own;
  worn.length = 0;
  for (let index = 0; index < own.length; index++) push<usize>(worn, own.at(index));
  if (fighter.member.draws) draw(fighter);
  for (let index = 0; index < worn.length; index++) {
    if (at<Item>(worn, index).index != fighter.side.swap) continue;
    swap(fighter, index);
    break;
  }
  const hpDice = fighter.member.hpDice;
  if (has(hpDice)) fighter.hp = max(<f64>MIN_ROLLED_HP, rollDice(hpDice, HP_SITE, 0, fighter.roller));
  for (let index = 0; index < worn.length; index++) wear(fighter, at<Item>(worn, index));
}
