/**
 * Exact mode where all entrants have one taste, the catalogue fits one set and ties are few. Its deals are sets of
 * places in a `Ranking`, and it follows each side of a tie in turn.
 */

import type { Odds, Solver, TournamentSetup } from "../../../core/game.ts";
import { setOf } from "../../../core/sides.ts";
import { CERTAIN } from "../../../core/statistics/estimator.ts";
import { Blows, COUNTERS_PER_ITEM, counterOf, resultOf } from "../kernel/blows.ts";
import { seatsByTurn } from "../rules/draft.ts";
import { gradesOf, PREFERENCES, type Preference } from "../rules/preferences.ts";
import { hundredths, powerOf } from "../rules/stats.ts";
import type { GearConfig, GearTypes } from "../rules/types.ts";
import { Combinations, highestPlace, lowestBit, sizeOf } from "./sets.ts";

/** What `sum` can add up. */
const ATTACK = 0;
const DEFENSE = 1;
const POWER = 2;

/** Four bytes of 256 values each. */
const ROW = 1024;

/**
 * A catalogue that fits one set, as one bot sees it. Items get places in the bot's order of preference, equals in
 * catalogue order, so the bot's pick from a set is its lowest place.
 */
class Ranking {
  /** By place. */
  readonly items: readonly number[];
  /** The places that the bot likes less than the place before. Ties lie between them. */
  readonly tieBoundaries: number;
  /** For each slot, as many of its places as it holds. A pick spends one, which counts room in a single integer. */
  readonly freeCapacity: number;
  /** All ones for a bot that pays no heed to room. */
  readonly ignoresCapacity: number;
  /** By place: the places of its slot. */
  private readonly sameSlot: Int32Array;
  /** By stat, then by byte of a set of places: their total in hundredths. */
  private readonly sums = new Float64Array(3 * ROW);

  constructor(preference: Preference, { items, slots }: GearConfig) {
    const grades = gradesOf(preference, items);
    const order = items.map((_, item) => item).sort((a, b) => grades[a] - grades[b] || a - b);
    const places = [...order.keys()];
    const placesOf = (slot: string): number[] => places.filter((place) => items[order[place]].slot === slot);

    this.items = order;
    this.tieBoundaries = setOf(places.filter((place) => grades[order[place]] > grades[order[place - 1]]));
    this.freeCapacity = setOf(Object.keys(slots).flatMap((slot) => placesOf(slot).slice(0, slots[slot].capacity)));
    this.ignoresCapacity = preference.mindsRoom ? 0 : -1;
    this.sameSlot = Int32Array.from(order, (item) => setOf(placesOf(items[item].slot)));
    order.forEach((index, place) => {
      const item = items[index];
      const bit = 1 << (place & 7);
      [hundredths(item.attack), hundredths(item.defense), powerOf(item)].forEach((own, stat) => {
        const start = stat * ROW + ((place >> 3) << 8);
        for (let at = start; at < start + bit; at++) this.sums[at + bit] = this.sums[at] + own;
      });
    });
  }

  /** The places of the slot that this place, a set of one, belongs to. */
  slotOf(place: number): number {
    return this.sameSlot[highestPlace(place)];
  }

  /** The total `ATTACK`, `DEFENSE` or `POWER` of a set of places. */
  sum(places: number, stat: number): number {
    const { sums } = this;
    const row = stat << 10;
    return (
      sums[row | (places & 255)] +
      sums[row | 256 | ((places >> 8) & 255)] +
      sums[row | 512 | ((places >> 16) & 255)] +
      sums[row | 768 | (places >>> 24)]
    );
  }
}

/** The next larger set of the same size: its lowest run of places moves its top up one, and the rest to the bottom. */
function nextSet(set: number): number {
  const carried = (set + lowestBit(set)) | 0;
  return carried | (((set ^ carried) >>> 2) >>> highestPlace(lowestBit(set)));
}

export class AlikeSolver implements Solver {
  private readonly ranking: Ranking;
  private readonly blows: Blows;
  private readonly deals: Combinations;
  private readonly tables: Float64Array;
  /** By seat and result, then by byte of a set of places: the weight of the battles in which the seat took them. */
  private readonly noted = new Float64Array(6 * 1024);
  private readonly items: number;
  /** Bit `turn` is set where the other seat picks next. */
  private readonly handsOver: number;
  private readonly seats: number;
  private readonly combines: number;
  private readonly floorless: boolean;
  private dealt = 0;
  /** The weight that the drafts of the current deal have yet to share. */
  private unspent = 0;

  constructor(
    setup: TournamentSetup<GearTypes>,
    private readonly seatings: Int32Array,
  ) {
    const { config, entrants } = setup;
    this.ranking = new Ranking(PREFERENCES[String(entrants[0].bot)], config);
    this.blows = new Blows(setup);
    this.items = config.items.length;
    this.deals = new Combinations(this.items, config.poolSize);
    this.tables = new Float64Array((seatings.length / 2) * 3);
    this.seats = seatsByTurn(config);
    this.handsOver = this.seats ^ (this.seats >> 1);
    this.combines = config.overflow === "combine" ? -1 : 0;
    this.floorless = config.minDamage === null;
  }

  solve(first: number, count: number): void {
    const { freeCapacity } = this.ranking;
    this.deals.goTo(first);
    let pool = setOf([...this.deals.members]);
    for (let deal = 0; deal < count; deal++, pool = nextSet(pool)) {
      this.dealt = pool;
      this.unspent = CERTAIN;
      this.draft(0, pool, freeCapacity, -1, freeCapacity, -1, 0, 0, 1, 0);
    }
  }

  /** Drafts on from `turn`, where `forced` is the side of a tie to take, or 0. `ways` is the product of the ties' sizes. */
  private draft(
    firstTurn: number,
    left: number,
    ownCapacity: number,
    ownOpen: number,
    rivalCapacity: number,
    rivalOpen: number,
    takenBy1: number,
    fittedSoFar: number,
    waysSoFar: number,
    forced: number,
  ): void {
    const { ignoresCapacity, tieBoundaries } = this.ranking;
    const { seats, handsOver } = this;
    let [pool, freeCapacity, open, theirCapacity, theirOpen] = [left, ownCapacity, ownOpen, rivalCapacity, rivalOpen];
    let [took1, fitted, ways, only] = [takenBy1, fittedSoFar, waysSoFar, forced];
    for (let turn = firstTurn; pool !== 0; turn++) {
      const fitting = pool & (open | ignoresCapacity);
      const choices = only || fitting | (pool & ((fitting - 1) >> 31));
      const bit = lowestBit(choices);
      const later = tieBoundaries & -(bit << 1);
      let others = (choices & (later - 1) & ~later) ^ bit;
      if (others !== 0) ways *= sizeOf(others) + 1;
      for (; others !== 0; others &= others - 1) {
        this.draft(turn, pool, freeCapacity, open, theirCapacity, theirOpen, took1, fitted, ways, lowestBit(others));
      }
      only = 0;
      pool ^= bit;
      took1 |= bit & -((seats >> turn) & 1);
      fitted |= bit & open;

      const slot = this.ranking.slotOf(bit);
      freeCapacity ^= lowestBit(freeCapacity & slot);
      open &= ~(slot & (((freeCapacity & slot) - 1) >> 31));
      if ((handsOver >> turn) & 1)
        [freeCapacity, open, theirCapacity, theirOpen] = [theirCapacity, theirOpen, freeCapacity, open];
    }
    this.finish(this.dealt ^ took1, took1, fitted | this.combines, forced === 0 ? 0 : ways);
  }

  /** A deal's last draft has 0 `ways`, and takes whatever weight is left. */
  private finish(took0: number, took1: number, worn: number, ways: number): void {
    const { ranking, seatings, tables, floorless } = this;
    const weight = ways === 0 ? this.unspent : Math.floor(CERTAIN / ways);
    this.unspent -= weight;
    const [wears0, wears1] = [took0 & worn, took1 & worn];
    // With no floor only the difference counts, and that takes half the sums.
    const dealt = floorless ? ranking.sum(wears0, POWER) : ranking.sum(wears0, ATTACK) - ranking.sum(wears1, DEFENSE);
    const taken = floorless ? ranking.sum(wears1, POWER) : ranking.sum(wears1, ATTACK) - ranking.sum(wears0, DEFENSE);
    for (let at = 0, row = 0; at < seatings.length; at += 2, row += 3) {
      const result = resultOf(this.blows.margin(seatings[at], seatings[at + 1], dealt, taken));
      tables[row + result] += weight;
      this.note(took0, result << 10, weight);
      this.note(took1, (3 + result) << 10, weight);
    }
  }

  private note(places: number, row: number, weight: number): void {
    const { noted } = this;
    noted[row | (places & 255)] += weight;
    noted[row | 256 | ((places >> 8) & 255)] += weight;
    noted[row | 512 | ((places >> 16) & 255)] += weight;
    noted[row | 768 | (places >>> 24)] += weight;
  }

  collect(): Odds {
    const odds = { tables: this.tables.slice(), itemCounts: new Float64Array(this.items * COUNTERS_PER_ITEM) };
    this.noted.forEach((weight, at) => {
      const [row, places] = [at >> 10, (at & 255) << ((at >> 5) & 24)];
      for (let rest = weight > 0 ? places : 0; rest !== 0; rest &= rest - 1) {
        odds.itemCounts[counterOf(this.ranking.items[highestPlace(lowestBit(rest))], 0) + row] += weight;
      }
    });
    this.tables.fill(0);
    this.noted.fill(0);
    return odds;
  }
}
