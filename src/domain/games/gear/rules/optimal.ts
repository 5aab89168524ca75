/** Perfect play: the picks that leave the best damage margin against the best replies. */
import { placesLeft, SEATS, seatAt } from "./draft.ts";
import { needsSearch } from "./schema.ts";
import { floorOf, hundredths, powerOf } from "./stats.ts";
import type { GearConfig, GearState } from "./types.ts";

/** A map from positive 32-bit integers to numbers. A search keeps a million, and a `Map` would take three times the room. */
export class Memo {
  private keys = new Int32Array(64);
  private values = new Float64Array(64);
  private size = 0;

  /** `NaN` for a key that is not there. */
  get(key: number): number {
    const at = this.placeOf(key);
    return this.keys[at] === key ? this.values[at] : Number.NaN;
  }

  /** The key must be new. */
  add(key: number, value: number): void {
    if (++this.size > 0.75 * this.keys.length) this.grow();
    this.put(key, value);
  }

  /** Fibonacci hashing, with linear probing. */
  private placeOf(key: number): number {
    const { keys } = this;
    let at = Math.imul(key, 0x9e3779b1) >>> (Math.clz32(keys.length) + 1);
    while (keys[at] !== key && keys[at] !== 0) at = (at + 1) & (keys.length - 1);
    return at;
  }

  private put(key: number, value: number): void {
    const at = this.placeOf(key);
    this.keys[at] = key;
    this.values[at] = value;
  }

  private grow(): void {
    const { keys, values } = this;
    this.keys = new Int32Array(2 * keys.length);
    this.values = new Float64Array(2 * keys.length);
    for (let at = 0; at < keys.length; at++) if (keys[at] !== 0) this.put(keys[at], values[at]);
  }
}

/**
 * Judges a position that further picks lead to. Its arguments are sets of places in the starting state's pool, with place
 * 0 in the lowest bit: what each seat has taken since, and which of those were discarded.
 */
type Judge<Answer> = (took0: number, took1: number, wasted: number) => Answer;

/** By place: seat 0's margin after picking it on this turn, give or take a constant. Taken places are not asked for. */
type Values = Judge<(place: number, turn: number) => number>;

/** Both seats take the most powerful item left. */
function valuesByPower({ items, order }: GearConfig, { pool }: GearState): Values {
  const powers = pool.map((item) => powerOf(items[item]));
  const strongestFirst = [...powers.keys()].sort((a, b) => powers[b] - powers[a]);
  const gain = (place: number, turn: number): number => (seatAt(turn, order) === 0 ? powers[place] : -powers[place]);
  return (took0, took1) => (first, firstTurn) => {
    let [margin, turn] = [gain(first, firstTurn), firstTurn];
    for (const place of strongestFirst) {
      if (place !== first && (((took0 | took1) >> place) & 1) === 0) margin += gain(place, ++turn);
    }
    return margin;
  };
}

/** Minimax. What it has solved serves every position that it is asked about. */
function valuesBySearch(config: GearConfig, { pool, picks, players }: GearState): Values {
  const items = pool.map((item) => config.items[item]);
  const attack = items.map((item) => hundredths(item.attack));
  const defense = items.map((item) => hundredths(item.defense));
  const floor = floorOf(config);
  const slotNames = Object.keys(config.slots);
  const slot = items.map((item) => slotNames.indexOf(item.slot));
  // Where overflow combines, every pick counts, as if no slot could fill.
  const startingRoom = SEATS.map((seat) =>
    slotNames.map((name) => (config.overflow === "combine" ? pool.length : placesLeft(config, picks, seat, name))),
  );
  let room = startingRoom;

  // A position is each item's fate in two bits: in the pool, worn by seat 0, worn by seat 1, or discarded.
  const DISCARDED = 3;
  const solved = new Memo();

  function afterPick(index: number, turn: number, fates: number, dealt: number, taken: number): number {
    const seat = seatAt(turn, config.order);
    if (room[seat][slot[index]] === 0) return value(turn + 1, fates | (DISCARDED << (2 * index)), dealt, taken);
    const worn = fates | ((seat + 1) << (2 * index));
    room[seat][slot[index]]--;
    const result =
      seat === 0
        ? value(turn + 1, worn, dealt + attack[index], taken - defense[index])
        : value(turn + 1, worn, dealt - defense[index], taken + attack[index]);
    room[seat][slot[index]]++;
    return result;
  }

  function value(turn: number, fates: number, dealt: number, taken: number): number {
    if (turn === config.poolSize) return Math.max(dealt, floor) - Math.max(taken, floor);
    const known = solved.get(fates);
    if (!Number.isNaN(known)) return known;
    const sign = seatAt(turn, config.order) === 0 ? 1 : -1;
    let best = Number.NEGATIVE_INFINITY;
    for (let index = 0; index < items.length; index++) {
      if (((fates >> (2 * index)) & 3) === 0) best = Math.max(best, sign * afterPick(index, turn, fates, dealt, taken));
    }
    solved.add(fates, sign * best);
    return sign * best;
  }

  const blow = (seat: number): number => hundredths(players[seat].attack) - hundredths(players[1 - seat].defense);
  return (took0, took1, wasted) => {
    let [fates, dealt, taken] = [0, blow(0), blow(1)];
    room = startingRoom.map((places) => places.slice());
    for (let index = 0; index < items.length; index++) {
      if ((((took0 | took1) >> index) & 1) === 0) continue;
      const seat = (took1 >> index) & 1;
      const isWasted = ((wasted >> index) & 1) === 1;
      fates |= (isWasted ? DISCARDED : seat + 1) << (2 * index);
      if (isWasted) continue;
      room[seat][slot[index]]--;
      dealt += seat === 0 ? attack[index] : -defense[index];
      taken += seat === 0 ? -defense[index] : attack[index];
    }
    return (place, turn) => afterPick(place, turn, fates, dealt, taken);
  };
}

/** Gives the set of places that perfect play allows, in any position from `state` on. */
export function perfectPlay(config: GearConfig, state: GearState): Judge<number> {
  const values = needsSearch(config) ? valuesBySearch(config, state) : valuesByPower(config, state);
  const places = [...state.pool.keys()];
  return (took0, took1, wasted) => {
    const left = places.filter((place) => (((took0 | took1) >> place) & 1) === 0);
    const turn = config.poolSize - left.length;
    const sign = seatAt(turn, config.order) === 0 ? 1 : -1;
    const marginAfter = values(took0, took1, wasted);
    let [best, picks] = [Number.NEGATIVE_INFINITY, 0];
    for (const place of left) {
      const value = sign * marginAfter(place, turn);
      if (value > best) [best, picks] = [value, 0];
      if (value === best) picks |= 1 << place;
    }
    return picks;
  };
}

/** Every pick that perfect play allows, in catalogue order. */
export function bestPicks(config: GearConfig, state: GearState): number[] {
  const picks = perfectPlay(config, state)(0, 0, 0);
  return state.pool.filter((_, place) => (picks >> place) & 1);
}
