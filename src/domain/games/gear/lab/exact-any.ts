/**
 * Exact mode for any bots. It carries every position that a draft can reach from turn to turn, with its chance, and
 * merges those that different picks lead to. A set here is of places in the deal (see sets.ts).
 */

import { remembered } from "../../../core/cache.ts";
import { refuse } from "../../../core/errors.ts";
import type { Odds, Solver, TournamentSetup } from "../../../core/game.ts";
import { CERTAIN } from "../../../core/statistics/estimator.ts";
import { formatNumber } from "../../../core/text.ts";
import { Blows, COUNTERS_PER_ITEM, counterOf, resultOf } from "../kernel/blows.ts";
import { type Taste, Tastes } from "../kernel/drafter.ts";
import { opening, seatAt } from "../rules/draft.ts";
import { perfectPlay } from "../rules/optimal.ts";
import { hundredths } from "../rules/stats.ts";
import type { GearContext, GearTypes } from "../rules/types.ts";
import { MAX_POSITIONS, Positions } from "./positions.ts";
import { Combinations, highestPlace, lowestBit, sizeOf } from "./sets.ts";

type PerfectPlay = ReturnType<typeof perfectPlay>;

/** One turn's positions and the next's. All solvers share these, and give their memory back after each run. */
const TURNS = [new Positions(), new Positions()];

function releaseTurns(): void {
  TURNS.splice(0, 2, new Positions(), new Positions());
}

function tooManyPositions(): never {
  releaseTurns();
  return refuse(
    "/rounds",
    `A draft here can reach more than ${formatNumber(MAX_POSITIONS)} positions in one turn, which is the limit of exact mode. Give a number of rounds, or use a smaller pool.`,
  );
}

/** Tables whose drafts go the same way. */
interface Pairing {
  readonly context: GearContext;
  readonly tables: number[];
  /** By seat. A bot that searches has none. */
  readonly tastes: readonly (Taste | undefined)[];
}

/** A bot with a taste ignores the characters, so their tables share a draft. A bot that searches may not. */
function pairingsOf(setup: TournamentSetup<GearTypes>, { bots, botOf }: Tastes, seatings: Int32Array): Pairing[] {
  const { key, config, entrants } = setup;
  const pairings = new Map<string, Pairing>();
  for (let table = 0; 2 * table < seatings.length; table++) {
    const seated = [seatings[2 * table], seatings[2 * table + 1]];
    const [players, tastes] = [seated.map((at) => entrants[at]), seated.map((at) => bots[botOf[at]])];
    const name =
      !tastes.every(Boolean) && config.minDamage !== null ? `${table}` : `${players[0].bot} ${players[1].bot}`;
    const context = { key, round: 0, config, players };
    remembered(pairings, name, () => ({ context, tables: [], tastes })).tables.push(table);
  }
  return [...pairings.values()];
}

export class AnySolver implements Solver {
  private readonly deals: Combinations;
  private readonly pairings: readonly Pairing[];
  private readonly blows: Blows;
  private readonly tastes: Tastes;
  /** By slot: its places in the current deal. */
  private readonly slotPlaces: Int32Array;
  private readonly odds: Odds;

  constructor(
    private readonly setup: TournamentSetup<GearTypes>,
    private readonly seatings: Int32Array,
  ) {
    const { items, poolSize } = setup.config;
    this.tastes = new Tastes(setup);
    this.deals = new Combinations(items.length, poolSize);
    this.pairings = pairingsOf(setup, this.tastes, seatings);
    this.blows = new Blows(setup);
    this.slotPlaces = new Int32Array(this.tastes.capacities.length);
    this.odds = {
      tables: new Float64Array((seatings.length / 2) * 3),
      itemCounts: new Float64Array(items.length * COUNTERS_PER_ITEM),
    };
  }

  solve(first: number, count: number): void {
    const { deals, slotPlaces } = this;
    const { slotOf } = this.tastes;
    deals.goTo(first);
    for (let deal = 0; deal < count; deal++, deals.next()) {
      slotPlaces.fill(0);
      for (let place = 0; place < deals.members.length; place++) slotPlaces[slotOf[deals.members[place]]] |= 1 << place;
      for (const pairing of this.pairings) this.count(pairing, this.endsOf(pairing));
    }
  }

  private endsOf({ context, tastes }: Pairing): Positions {
    const { config } = context;
    const perfect = tastes.every(Boolean) ? null : perfectPlay(config, opening(context, [...this.deals.members]));
    TURNS[0].clear(1);
    TURNS[0].add(0, 0, 0, 1);
    for (let turn = 0; turn < config.poolSize; turn++) {
      this.playTurn(config, tastes[seatAt(turn, config.order)] ?? (perfect as PerfectPlay), turn);
    }
    return TURNS[config.poolSize % 2];
  }

  private playTurn(config: GearContext["config"], bot: Taste | PerfectPlay, turn: number): void {
    const [positions, reached] = [TURNS[turn % 2], TURNS[1 - (turn % 2)]];
    const seat = seatAt(turn, config.order);
    reached.clear(positions.count * (config.poolSize - turn));
    for (let at = 0; at < positions.count; at++) {
      const took0 = positions.took0[at];
      const took1 = positions.took1[at];
      const wasted = positions.wasted[at];
      const open = this.openPlaces(seat === 0 ? took0 : took1);
      const picks = typeof bot === "function" ? bot(took0, took1, wasted) : this.shortlist(bot, took0 | took1, open);
      const chance = positions.chances[at] / sizeOf(picks);
      const full = config.overflow === "discard" ? ~open : 0;
      for (let rest = picks; rest !== 0; rest &= rest - 1) {
        const pick = lowestBit(rest);
        const second = seat === 0 ? 0 : pick;
        if (!reached.add(took0 | (pick ^ second), took1 | second, wasted | (pick & full), chance)) tooManyPositions();
      }
    }
  }

  /** The places whose slots a seat still has room in. */
  private openPlaces(took: number): number {
    const { slotPlaces } = this;
    const { capacities } = this.tastes;
    let open = 0;
    for (let slot = 0; slot < slotPlaces.length; slot++) {
      if (sizeOf(took & slotPlaces[slot]) < capacities[slot]) open |= slotPlaces[slot];
    }
    return open;
  }

  /** The places that chance chooses among, for a bot with a preference. */
  private shortlist({ likings, mindsRoom }: Taste, taken: number, open: number): number {
    const { members } = this.deals;
    const pool = ((1 << members.length) - 1) ^ taken;
    let picks = 0;
    let best = -1;
    for (let rest = (mindsRoom && pool & open) || pool; rest !== 0; rest &= rest - 1) {
      const liking = likings[members[highestPlace(lowestBit(rest))]];
      if (liking > best) [best, picks] = [liking, 0];
      if (liking === best) picks |= lowestBit(rest);
    }
    return picks;
  }

  private count({ tables }: Pairing, ends: Positions): void {
    const { seatings, odds } = this;
    const { members } = this.deals;
    let [chanceSoFar, weightSoFar] = [0, 0];
    for (let at = 0; at < ends.count; at++) {
      const [took1, wasted] = [ends.took1[at], ends.wasted[at]];
      // Rounding the running total makes the weights add up exactly.
      chanceSoFar += ends.chances[at];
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
    releaseTurns();
    tables.fill(0);
    itemCounts.fill(0);
    return odds;
  }
}
