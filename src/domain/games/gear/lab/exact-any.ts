/**
 * Exact mode for any bots. It carries every position that a draft can reach from turn to turn, with its chance, and
 * merges those that different picks lead to. A set here is of places in the deal (see bits.ts).
 */

import type { Odds, Solver, TournamentSetup } from "../../../core/game.ts";
import { CERTAIN } from "../../../core/statistics/estimator.ts";
import { Blows } from "../kernel/blows.ts";
import { COUNTERS_PER_ITEM, counterOf, resultOf } from "../kernel/results.ts";
import { opening, seatAt, take } from "../rules/draft.ts";
import { bestPicks } from "../rules/optimal.ts";
import { gradesOf, hasPreference, PREFERENCES } from "../rules/preferences.ts";
import { hundredths } from "../rules/stats.ts";
import type { GearContext, GearState, GearTypes } from "../rules/types.ts";
import { highestPlace, lowestBit, sizeOf } from "./bits.ts";
import { Combinations } from "./combinations.ts";

interface Position {
  readonly took0: number;
  readonly took1: number;
  /** The picks that were discarded. */
  readonly wasted: number;
  /** Only where a bot searches, and so needs the rules' own state. */
  readonly state: GearState | undefined;
  chance: number;
}

/** Tables whose drafts go the same way. */
interface Pairing {
  readonly context: GearContext;
  readonly tables: number[];
  readonly searches: boolean;
}

/** A bot with a taste ignores the characters, so their tables share a draft. A bot that searches may not. */
function pairingsOf({ key, config, entrants }: TournamentSetup<GearTypes>, seatings: Int32Array): Pairing[] {
  const pairings = new Map<string, Pairing>();
  for (let table = 0; 2 * table < seatings.length; table++) {
    const players = [entrants[seatings[2 * table]], entrants[seatings[2 * table + 1]]];
    const searches = players.some(({ bot }) => !hasPreference(bot));
    const name = searches && config.minDamage !== null ? `${table}` : `${players[0].bot} ${players[1].bot}`;
    const pairing = pairings.get(name) ?? { context: { key, round: 0, config, players }, tables: [], searches };
    pairings.set(name, pairing);
    pairing.tables.push(table);
  }
  return [...pairings.values()];
}

export class AnySolver implements Solver {
  private readonly deals: Combinations;
  private readonly pairings: readonly Pairing[];
  private readonly blows: Blows;
  private readonly grades: Readonly<Record<string, readonly number[]>>;
  private readonly slotOf: readonly number[];
  private readonly capacities: readonly number[];
  /** By slot: its places in the current deal. */
  private readonly slotPlaces: Int32Array;
  private readonly odds: Odds;

  constructor(
    private readonly setup: TournamentSetup<GearTypes>,
    private readonly seatings: Int32Array,
  ) {
    const { items, slots, poolSize } = setup.config;
    this.deals = new Combinations(items.length, poolSize);
    this.pairings = pairingsOf(setup, seatings);
    this.blows = new Blows(setup);
    this.grades = Object.fromEntries(
      Object.entries(PREFERENCES).map(([bot, preference]) => [bot, gradesOf(preference, items)]),
    );
    this.slotOf = items.map(({ slot }) => Object.keys(slots).indexOf(slot));
    this.capacities = Object.values(slots).map(({ capacity }) => capacity);
    this.slotPlaces = new Int32Array(this.capacities.length);
    this.odds = {
      tables: new Float64Array((seatings.length / 2) * 3),
      itemCounts: new Float64Array(items.length * COUNTERS_PER_ITEM),
    };
  }

  solve(first: number, count: number): void {
    const { deals, slotPlaces, slotOf } = this;
    deals.goTo(first);
    for (let deal = 0; deal < count; deal++, deals.next()) {
      slotPlaces.fill(0);
      for (let place = 0; place < deals.members.length; place++) slotPlaces[slotOf[deals.members[place]]] |= 1 << place;
      for (const pairing of this.pairings) this.count(pairing, this.endsOf(pairing));
    }
  }

  private endsOf({ context, searches }: Pairing): Position[] {
    const state = searches ? opening(context, [...this.deals.members]) : undefined;
    let positions: Position[] = [{ took0: 0, took1: 0, wasted: 0, state, chance: 1 }];
    for (let turn = 0; turn < context.config.poolSize; turn++) {
      positions = this.afterTurn(context, positions, seatAt(turn, context.config.order));
    }
    return positions;
  }

  private afterTurn(context: GearContext, positions: readonly Position[], seat: number): Position[] {
    const reached: Position[] = [];
    const byHash = positions.length > 1 ? new Map<number, Position>() : null;
    for (const position of positions) {
      const open = this.openPlaces(seat === 0 ? position.took0 : position.took1);
      const picks = this.picksOf(context, position, seat, open);
      const chance = position.chance / sizeOf(picks);
      for (let rest = picks; rest !== 0; rest &= rest - 1) {
        const pick = lowestBit(rest);
        const took0 = position.took0 | (seat === 0 ? pick : 0);
        const took1 = position.took1 | (seat === 1 ? pick : 0);
        const wasted = position.wasted | (context.config.overflow === "discard" ? pick & ~open : 0);
        // Two positions with one hash are rare, and are then merely left unmerged.
        const hash = (Math.imul(took0, 0x2c1b3c6d) + Math.imul(took1, 0x297a2d39) + Math.imul(wasted, 0x1b873593)) >> 2;
        const same = byHash?.get(hash);
        if (same && same.took0 === took0 && same.took1 === took1 && same.wasted === wasted) {
          same.chance += chance;
          continue;
        }
        const state = position.state && take(context, position.state, this.deals.members[highestPlace(pick)]);
        reached.push({ took0, took1, wasted, state, chance });
        byHash?.set(hash, reached[reached.length - 1]);
      }
    }
    return reached;
  }

  /** The places whose slots a seat still has room in. */
  private openPlaces(took: number): number {
    const { slotPlaces, capacities } = this;
    let open = 0;
    for (let slot = 0; slot < slotPlaces.length; slot++) {
      if (sizeOf(took & slotPlaces[slot]) < capacities[slot]) open |= slotPlaces[slot];
    }
    return open;
  }

  /** The places that chance chooses among. */
  private picksOf({ config, players }: GearContext, position: Position, seat: number, open: number): number {
    const { members } = this.deals;
    const bot = String(players[seat].bot);
    const grades = this.grades[bot];
    if (!grades && position.state) {
      return bestPicks(config, position.state).reduce((picks, item) => picks | (1 << members.indexOf(item)), 0);
    }
    const pool = ((1 << members.length) - 1) ^ position.took0 ^ position.took1;
    let picks = 0;
    let best = Number.POSITIVE_INFINITY;
    for (let rest = (PREFERENCES[bot].mindsRoom && pool & open) || pool; rest !== 0; rest &= rest - 1) {
      const grade = grades[members[highestPlace(lowestBit(rest))]];
      if (grade < best) [best, picks] = [grade, 0];
      if (grade === best) picks |= lowestBit(rest);
    }
    return picks;
  }

  private count({ tables }: Pairing, ends: readonly Position[]): void {
    const { seatings, odds } = this;
    const { members } = this.deals;
    let [chanceSoFar, weightSoFar] = [0, 0];
    for (const { took1, wasted, chance } of ends) {
      // Rounding the running total makes the weights add up exactly.
      chanceSoFar += chance;
      const weight = Math.round(chanceSoFar * CERTAIN) - weightSoFar;
      weightSoFar += weight;
      let [dealt, taken] = [0, 0];
      for (let place = 0; place < members.length; place++) {
        if ((wasted >> place) & 1) continue;
        const { attack, defense } = this.setup.config.items[members[place]];
        dealt += hundredths((took1 >> place) & 1 ? -defense : attack);
        taken += hundredths((took1 >> place) & 1 ? attack : -defense);
      }
      const weights = [0, 0, 0];
      for (const table of tables) {
        const result = resultOf(this.blows.margin(seatings[2 * table], seatings[2 * table + 1], dealt, taken));
        odds.tables[3 * table + result] += weight;
        weights[result] += weight;
      }
      for (let place = 0; place < members.length; place++) {
        const counter = counterOf(members[place], (took1 >> place) & 1);
        for (let result = 0; result < 3; result++) odds.itemCounts[counter + result] += weights[result];
      }
    }
  }

  collect(): Odds {
    const { tables, itemCounts } = this.odds;
    const odds = { tables: tables.slice(), itemCounts: itemCounts.slice() };
    tables.fill(0);
    itemCounts.fill(0);
    return odds;
  }
}
