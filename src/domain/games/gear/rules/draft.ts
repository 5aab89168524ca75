import { IllegalMove } from "../../../core/game.ts";
import { type Outcome, outcomeOf, type Seat } from "../../../core/outcome.ts";
import { exactSum, totalOf } from "./stats.ts";
import type { Fighter, GearConfig, GearContext, GearState, Item, Pick, Piece, Stats } from "./types.ts";

export const SEATS: readonly Seat[] = [0, 1];

export const ENDINGS = ["less-damage", "tie"] as const;

export function seatAt(turn: number, order: GearConfig["order"]): Seat {
  return order === "snake" ? Math.ceil(turn / 2) % 2 : turn % 2;
}

/** Bit `turn` is the seat that picks. */
export function seatsByTurn({ poolSize, order }: GearConfig): number {
  let seats = 0;
  for (let turn = 0; turn < poolSize; turn++) seats |= seatAt(turn, order) << turn;
  return seats;
}

export function placesLeft({ items, slots }: GearConfig, picks: readonly Pick[], seat: Seat, slot: string): number {
  const held = picks.filter((pick) => pick.seat === seat && items[pick.item].slot === slot);
  return Math.max(0, slots[slot].capacity - held.length);
}

/** The items that count for a seat, in pick order. */
export function itemsWorn({ items, overflow }: GearConfig, picks: readonly Pick[], seat: Seat): Item[] {
  return picks
    .filter((pick) => pick.seat === seat && !(pick.overflow && overflow === "discard"))
    .map((pick) => items[pick.item]);
}

function adjectiveOf({ name, adjective }: Item): string {
  return adjective ?? name.trim().split(/\s+/)[0];
}

/** Items of one slot become one piece, named by the adjective of each earlier item and the full name of the newest. */
function combine(items: readonly Item[]): Piece {
  const name = items.map((item, index) => (index < items.length - 1 ? adjectiveOf(item) : item.name)).join(", ");
  return { name, slot: items[0].slot, ...totalOf(items) };
}

function gearOf(config: GearConfig, picks: readonly Pick[], seat: Seat): Piece[] {
  const worn = itemsWorn(config, picks, seat);
  const slots = [...new Set(worn.map(({ slot }) => slot))];
  return slots.map((slot) => combine(worn.filter((item) => item.slot === slot)));
}

function damageTaken(own: Stats, opponent: Stats, minDamage: number | null): number {
  const damage = exactSum(opponent.attack, -own.defense);
  return minDamage === null ? damage : Math.max(damage, minDamage);
}

function fighters({ config, players }: GearContext, gear: readonly (readonly Piece[])[]): Fighter[] {
  const totals = SEATS.map((seat) => totalOf([players[seat], config.seatBonus[seat], ...gear[seat]]));
  return SEATS.map((seat) => ({
    name: players[seat].name,
    ...totals[seat],
    damage: damageTaken(totals[seat], totals[1 - seat], config.minDamage),
    gear: gear[seat],
  }));
}

/** The position before the first pick from `pool`. */
export function opening(context: GearContext, pool: readonly number[]): GearState {
  return { pool, picks: [], players: fighters(context, [[], []]) };
}

export function take(context: GearContext, state: GearState, item: number): GearState {
  const { config } = context;
  if (!state.pool.includes(item)) {
    const cause = state.picks.some((pick) => pick.item === item) ? "is already taken" : "is not in the pool";
    throw new IllegalMove(`Item ${item} ${cause}. Expected one of ${state.pool.join(", ")}.`);
  }
  const seat = seatAt(state.picks.length, config.order);
  const overflow = placesLeft(config, state.picks, seat, config.items[item].slot) === 0;
  const picks = [...state.picks, { seat, item, overflow }];
  const gear = SEATS.map((each) => (each === seat ? gearOf(config, picks, seat) : state.players[each].gear));
  return { pool: state.pool.filter((other) => other !== item), picks, players: fighters(context, gear) };
}

/** Once the pool is empty, less damage taken wins. */
export function outcome({ pool, players }: GearState): Outcome | null {
  if (pool.length > 0) return null;
  const least = Math.min(...players.map(({ damage }) => damage));
  const first = SEATS.filter((seat) => players[seat].damage === least);
  const dealt = SEATS.map((seat) => players[1 - seat].damage);
  return outcomeOf(first, dealt, first.length === 1 ? "less-damage" : "tie");
}
