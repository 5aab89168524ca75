/** Tournaments on the kernel: fills batches from the seatings, and copies their results to the scoresheet. */

import type { Kernel } from "../../../core/game.ts";
import type { Scoresheet, Verdicts } from "../../../core/scoresheet.ts";
import { SEATS } from "../rules/fight.ts";
import type { DuelSetup } from "../rules/types.ts";
import { Arena, enter } from "./arena.ts";
import { LANES } from "./layout.ts";
import type { Batch } from "./machine.ts";

function copy(from: Verdicts | Int32Array | Float64Array, to: typeof from, fights: number, first: number): void {
  to.set(fights === LANES ? from : from.subarray(0, fights), first);
}

function numberRounds(rounds: Float64Array, fights: number, round: number, table: number, tables: number): void {
  for (let fight = 0, end = tables - table; fight < fights; end += tables, round++) {
    for (const last = Math.min(end, fights); fight < last; fight++) rounds[fight] = round;
  }
}

export class DuelKernel implements Kernel {
  readonly arena: Arena;

  constructor(setup: DuelSetup) {
    this.arena = new Arena(setup);
  }

  play(firstRound: number, rounds: number, seatings: Int32Array, sheet: Scoresheet): void {
    const tables = seatings.length >> 1;
    // A batch can begin at any table, so each seat's list goes on for a batch beyond the last, and is copied in whole.
    const length = Math.min(rounds * tables, tables + LANES);
    const bySeat = SEATS.map((seat) => {
      const entrants = new Int32Array(length);
      for (let at = 0; at < length; at++) entrants[at] = seatings[2 * (at % tables) + seat];
      return entrants;
    });
    this.playBatches(rounds * tables, sheet, (batch, first, fights) => {
      const table = first % tables;
      for (const seat of SEATS) batch.entrants.set(bySeat[seat].subarray(table, table + fights), seat * LANES);
      numberRounds(batch.rounds, fights, firstRound + (first - table) / tables, table, tables);
    });
  }

  playEach(firstRound: number, stride: number, battles: number, seatings: Int32Array, sheet: Scoresheet): void {
    this.playBatches(battles, sheet, (batch, first, fights) => {
      for (let fight = 0, battle = first; fight < fights; fight++, battle++) {
        enter(batch, fight, firstRound + battle * stride, seatings[2 * battle], seatings[2 * battle + 1]);
      }
    });
  }

  /** `fill` enters some battles in a batch, from number `first` on. */
  private playBatches(
    battles: number,
    sheet: Scoresheet,
    fill: (batch: Batch, first: number, fights: number) => void,
  ): void {
    const batch = this.arena.open();
    const { itemCounts } = batch;
    itemCounts.fill(0);
    for (let first = 0; first < battles; first += LANES) {
      const fights = Math.min(LANES, battles - first);
      fill(batch, first, fights);
      this.arena.play(batch, fights);
      copy(batch.verdicts, sheet.verdicts, fights, first);
      copy(batch.lengths, sheet.lengths, fights, first);
      copy(batch.margins, sheet.margins, fights, first);
      for (const [column, values] of sheet.metrics.entries()) copy(batch.metrics[column], values, fights, first);
    }
    for (let counter = 0; counter < itemCounts.length; counter++) sheet.itemCounts[counter] += itemCounts[counter];
  }
}
