/** The knockout schedule. A round is a whole bracket. Each battle has its own deal, and lots settle seats and draws. */

import { type Accumulator, BATTLES_PER_BLOCK, maxRoundsOf, type Schedule } from "../core/accumulator.ts";
import { BattleCounts } from "../core/counts/battle-counts.ts";
import { TableCounts } from "../core/counts/round-counts.ts";
import type { Game, Kernel, TournamentSetup } from "../core/game.ts";
import { Purpose, Stream } from "../core/random.ts";
import { firstSeatsOf, type Scoresheet } from "../core/scoresheet.ts";
import { column, OFFER, scoringOf } from "../core/tally.ts";
import { playEach, scoresheetFor } from "./rules-kernel.ts";
import { entrantRow, RoundTotals } from "./score-samples.ts";

/** How many places each stage has, from the first to the cup, which has one. */
export function stagePlaces(entrants: number, seats: number): number[] {
  const places = [1];
  while (places[0] < entrants) places.unshift(places[0] * seats);
  return places;
}

/**
 * The first stage's tables, in bracket order. Entrants are seeded in entry order, so that the earliest meet last and
 * get the byes, which are the tables of one.
 */
export function firstTables(entrants: number, seats: number): number[][] {
  let tables = [[0]];
  for (let places = 1; places < entrants; places *= seats) {
    // Seeds are dealt to the tables back and forth, so that the best meets the worst.
    const rival = (seed: number, turn: number): number => turn * places + (turn % 2 === 0 ? seed : places - 1 - seed);
    tables = tables.flat().map((seed) => Array.from({ length: seats }, (_, turn) => rival(seed, turn)));
  }
  return tables.map((table) => table.filter((seed) => seed < entrants));
}

export function bracketBattles(entrants: number, seats: number): number {
  const later = stagePlaces(entrants, seats).slice(2);
  const first = firstTables(entrants, seats).filter((table) => table.length > 1);
  return later.reduce((battles, places) => battles + places, first.length);
}

/** Plays a block of brackets onto a scoresheet: one table of them all at a time, so that a kernel gets many battles at once. */
class Cup {
  readonly seatings: Int32Array;
  /** By entrant, then by stage after the first: how often it got there. */
  readonly reached: Float64Array;
  /** The battles of one table. Its item counts are those of the whole cup. */
  readonly batch: Scoresheet;
  private readonly batchSeatings: Int32Array;
  private readonly firstTables: number[][];
  private readonly stages: number;
  /** By round, then by place: who has got through. */
  private readonly through: Int32Array;
  private readonly seating: Int32Array;
  private readonly lots = new Stream();

  constructor(
    game: Game,
    private readonly setup: TournamentSetup,
    private readonly kernel: Kernel,
    private readonly sheet: Scoresheet,
    private readonly tables: number,
  ) {
    const { entrants, seats } = setup;
    const block = sheet.verdicts.length / tables;
    this.firstTables = firstTables(entrants.length, seats);
    this.stages = stagePlaces(entrants.length, seats).length - 1;
    this.seatings = new Int32Array(sheet.verdicts.length * seats);
    this.reached = new Float64Array(entrants.length * this.stages);
    this.batch = scoresheetFor(game, setup, block);
    this.batchSeatings = new Int32Array(block * seats);
    this.through = new Int32Array(block * this.firstTables.length);
    this.seating = new Int32Array(seats);
  }

  play(firstRound: number, rounds: number): void {
    const { through, firstTables, stages } = this;
    const width = firstTables.length;
    for (let stage = 0, places = width, table = 0; stage < stages; stage++, places /= this.setup.seats) {
      for (let place = 0; place < places; place++) {
        const rivals = stage === 0 ? firstTables[place] : null;
        if (rivals?.length !== 1) this.playTable(firstRound * this.tables, rounds, table++, place, rivals);
        for (let at = place; at < rounds * width; at += width) {
          if (rivals?.length === 1) through[at] = rivals[0];
          this.reached[through[at] * stages + stage]++;
        }
      }
    }
  }

  /** Seats a deal's rivals by lot: those given, or else those who got through to this place. */
  private seat(deal: number, round: number, place: number, rivals: readonly number[] | null): void {
    const { seating, lots } = this;
    const first = rivals ? 0 : round * this.firstTables.length + place * seating.length;
    const count = rivals?.length ?? seating.length;
    // At a table that is short of entrants, some sit twice, and the lot says which.
    const turn = lots.enter(this.setup.key, deal).open(Purpose.bracket, 0).below(count);
    for (let seat = 0; seat < seating.length; seat++) {
      seating[seat] = (rivals ?? this.through)[first + ((turn + seat) % count)];
    }
    lots.shuffle(seating);
  }

  private playTable(firstDeal: number, rounds: number, table: number, place: number, rivals: number[] | null): void {
    const { seating, batch, batchSeatings, sheet, tables, kernel } = this;
    batch.ledger = sheet.ledger;
    const seats = seating.length;
    for (let round = 0; round < rounds; round++) {
      const battle = round * tables + table;
      this.seat(firstDeal + battle, round, place, rivals);
      for (let seat = 0; seat < seats; seat++) {
        batchSeatings[round * seats + seat] = seating[seat];
        this.seatings[battle * seats + seat] = seating[seat];
      }
    }
    playEach(kernel, firstDeal + table, tables, batchSeatings.subarray(0, rounds * seats), seats, batch);

    for (let round = 0; round < rounds; round++) {
      const battle = round * tables + table;
      sheet.copy(battle, batch, round);
      // Where everyone loses, someone must still go through.
      const firstSeats = firstSeatsOf(sheet.verdicts[battle]) || (1 << seats) - 1;
      let winner = 31 - Math.clz32(firstSeats);
      if (firstSeats !== 1 << winner) {
        // A shared point is settled by the lots that follow those of the seating.
        this.seat(firstDeal + battle, round, place, rivals);
        do winner = this.lots.below(seats);
        while (((firstSeats >> winner) & 1) === 0);
      }
      this.through[round * this.firstTables.length + place] = batchSeatings[round * seats + winner];
    }
  }
}

export function knockout(game: Game, setup: TournamentSetup, kernel: Kernel): Schedule {
  const { config, entrants, seats } = setup;
  const tables = bracketBattles(entrants.length, seats);
  const scoring = scoringOf(game);
  const block = Math.ceil(BATTLES_PER_BLOCK / tables);
  const sheet = scoresheetFor(game, setup, block * tables);
  const cup = new Cup(game, setup, kernel, sheet, tables);
  const totals = new RoundTotals(scoring, entrants.length, seats, tables);

  function countOffers(offers: Float64Array, round: number): void {
    totals.read(sheet.verdicts, cup.seatings, round);
    for (let entrant = 0; entrant < entrants.length; entrant++) {
      const offered = totals.offered[entrantRow(entrant, seats)];
      offers[entrant * OFFER.width + OFFER.squared] += offered * offered;
      offers[entrant * OFFER.width + OFFER.byPoints] += offered * totals.won[entrantRow(entrant, seats)];
    }
  }

  function open(): Accumulator {
    const battleCounts = new BattleCounts(scoring.verdicts, game.length.most(config, setup.entrants), seats);
    const roundCounts = new TableCounts(scoring, entrants.length, seats);
    const offers = new Float64Array(entrants.length * OFFER.width);
    cup.batch.itemCounts.fill(0);
    cup.reached.fill(0);
    return {
      play(firstRound, rounds) {
        cup.play(firstRound, rounds);
        battleCounts.read(sheet, rounds * tables, cup.seatings, firstRound * tables, 1);
        for (let round = 0; round < rounds; round++) {
          roundCounts.readRound(sheet.verdicts, round * tables, tables, cup.seatings, round * tables * seats);
          countOffers(offers, round);
        }
      },
      tally() {
        const { sums, records } = battleCounts.tally();
        const own = { census: column(cup.batch.itemCounts), offers: column(offers), reached: column(cup.reached) };
        return { sums: { ...sums, ...roundCounts.sums(battleCounts.verdicts), ...own }, records };
      },
    };
  }

  return {
    tables,
    block,
    sheet,
    maxRounds: maxRoundsOf(game.length.most(config, setup.entrants), seats, tables, scoring.point),
    seatings: () => cup.seatings,
    open,
  };
}
