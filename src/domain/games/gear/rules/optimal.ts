/** Perfect play: the picks that leave the best damage margin against the best replies. */
import { placesLeft, SEATS, seatAt } from "./draft.ts";
import { floorOf, hundredths, powerOf } from "./stats.ts";
import type { GearConfig, GearState } from "./types.ts";

/** The largest pool that is solved by search. Each further item triples the cost. */
export const MAX_SEARCHED = 12;

/** Unless picks can be wasted or damage has a floor, only the sum of stats counts, and no search is needed. */
export function needsSearch({ overflow, minDamage }: GearConfig): boolean {
  return overflow === "discard" || minDamage !== null;
}

/** Seat 0's gain from each pick in the pool, when both seats then take the most powerful item left. */
function valuesByPower({ items, order }: GearConfig, { pool, picks }: GearState): number[] {
  return pool.map((first) => {
    const rest = pool.filter((item) => item !== first).map((item) => powerOf(items[item]));
    return [powerOf(items[first]), ...rest.sort((a, b) => b - a)].reduce(
      (margin, power, ahead) => (seatAt(picks.length + ahead, order) === 0 ? margin + power : margin - power),
      0,
    );
  });
}

/** Seat 0's final margin after each pick in the pool, by minimax. */
function valuesBySearch(config: GearConfig, { pool, picks, players }: GearState): number[] {
  const items = pool.map((item) => config.items[item]);
  const attack = items.map((item) => hundredths(item.attack));
  const defense = items.map((item) => hundredths(item.defense));
  const floor = floorOf(config);
  const slotNames = Object.keys(config.slots);
  const slot = items.map((item) => slotNames.indexOf(item.slot));
  // Where overflow combines, every pick counts, as if no slot could fill.
  const room = SEATS.map((seat) =>
    slotNames.map((name) => (config.overflow === "combine" ? pool.length : placesLeft(config, picks, seat, name))),
  );

  // A position is each item's fate in two bits: in the pool, worn by seat 0, worn by seat 1, or discarded.
  const DISCARDED = 3;
  const solved = new Map<number, number>();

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
    if (known !== undefined) return known;
    const sign = seatAt(turn, config.order) === 0 ? 1 : -1;
    let best = Number.NEGATIVE_INFINITY;
    for (let index = 0; index < items.length; index++) {
      if (((fates >> (2 * index)) & 3) === 0) best = Math.max(best, sign * afterPick(index, turn, fates, dealt, taken));
    }
    solved.set(fates, sign * best);
    return sign * best;
  }

  const blow = (seat: number): number => hundredths(players[seat].attack) - hundredths(players[1 - seat].defense);
  return pool.map((_, index) => afterPick(index, picks.length, 0, blow(0), blow(1)));
}

/** Every pick that perfect play allows, in catalogue order. */
export function bestPicks(config: GearConfig, state: GearState): number[] {
  const values = needsSearch(config) ? valuesBySearch(config, state) : valuesByPower(config, state);
  const best = seatAt(state.picks.length, config.order) === 0 ? Math.max(...values) : Math.min(...values);
  return state.pool.filter((_, index) => values[index] === best);
}
