/** The gear kernel: WebAssembly for every battle that it can play, and one draft at a time for the rest. */

import type { AccumulatorFactory } from "../../../core/accumulator.ts";
import type { Kernel, TournamentSetup } from "../../../core/game.ts";
import type { Scoresheet, Summary } from "../../../core/scoresheet.ts";
import { dealerFor } from "../rules/deal.ts";
import type { GearTypes } from "../rules/types.ts";
import { Blows, counterOf, resultOf, VERDICTS } from "./blows.ts";
import { Draft, Drafter, Tastes } from "./drafter.ts";
import { SimdKernel } from "./simd.ts";
import { strengthAccumulator } from "./strengths.ts";

/** With fewer, the battles are as quick to count one by one. */
const MIN_MODELLED_ENTRANTS = 24;

export class GearKernel implements Kernel {
  private readonly tastes: Tastes;
  private readonly simd: SimdKernel | null;
  private readonly drafter: Drafter;
  private readonly blows: Blows;
  private readonly deal: (round: number) => Int32Array;
  /** By pairing of bots: its last draft, and the round of that. */
  private readonly drafts: readonly Draft[];
  private readonly draftedIn: number[] = [];
  private last: Summary | null = null;

  constructor(private readonly setup: TournamentSetup<GearTypes>) {
    this.tastes = new Tastes(setup);
    this.simd = SimdKernel.for(setup, this.tastes);
    this.drafter = new Drafter(setup, this.tastes);
    this.blows = new Blows(setup);
    const kinds = this.tastes.bots.length + 1;
    this.drafts = Array.from({ length: kinds * kinds }, () => new Draft(setup.config.poolSize));
    this.deal = dealerFor(setup.config, setup.key);
  }

  play(firstRound: number, rounds: number, seatings: Int32Array, sheet: Scoresheet): void {
    const tables = seatings.length / 2;
    const simd = this.simd && tables <= this.simd.maxTables ? this.simd : null;
    sheet.lengths.fill(this.setup.config.poolSize, 0, rounds * tables);
    const summary = simd?.play(firstRound, rounds, seatings, sheet);
    this.last = summary && this.tastes.coverAll ? summary : null;
    if (this.last) return;
    for (let round = 0; round < rounds; round++) {
      this.playRest(firstRound + round, seatings, simd !== null, sheet, round * tables);
    }
  }

  summary(): Summary | null {
    return this.last;
  }

  playEach(firstRound: number, stride: number, battles: number, seatings: Int32Array, sheet: Scoresheet): void {
    const { simd } = this;
    sheet.lengths.fill(this.setup.config.poolSize, 0, battles);
    simd?.playEach(firstRound, stride, battles, seatings, sheet);
    for (let battle = 0; battle < battles; battle++) {
      if (simd && this.tastes.coverTable(seatings[2 * battle], seatings[2 * battle + 1])) continue;
      this.playRest(firstRound + battle * stride, seatings.subarray(2 * battle, 2 * battle + 2), false, sheet, battle);
    }
  }

  roundRobin(seatings: Int32Array): AccumulatorFactory | null {
    const { simd, tastes, setup } = this;
    const suits = tastes.coverAll && setup.config.minDamage === null && setup.entrants.length >= MIN_MODELLED_ENTRANTS;
    return simd && suits ? strengthAccumulator(simd, this, seatings) : null;
  }

  /** Plays a round's tables in JavaScript: all of them, or those that WebAssembly has left. */
  private playRest(
    round: number,
    seatings: Int32Array,
    afterSimd: boolean,
    sheet: Scoresheet,
    firstBattle: number,
  ): void {
    const { tastes, drafts, draftedIn } = this;
    const pool = this.deal(round);
    for (let at = 0, battle = firstBattle; at < seatings.length; at += 2, battle++) {
      const first = seatings[at];
      const second = seatings[at + 1];
      const isCovered = tastes.coverTable(first, second);
      if (afterSimd && isCovered) continue;
      // Two bots' tables share a draft. Only a floor on damage makes the characters matter, to a bot that searches.
      const pairing = (tastes.botOf[first] + 1) * (tastes.bots.length + 1) + tastes.botOf[second] + 1;
      const isKnown = draftedIn[pairing] === round && (isCovered || this.setup.config.minDamage === null);
      const draft = isKnown ? drafts[pairing] : this.drafter.draft(pool, round, first, second, drafts[pairing]);
      draftedIn[pairing] = round;

      const margin = this.blows.margin(first, second, draft.dealt, draft.taken);
      const result = resultOf(margin);
      sheet.verdicts[battle] = VERDICTS[result];
      sheet.margins[battle] = margin;
      for (let place = 0; place < pool.length; place++) {
        sheet.itemCounts[counterOf(pool[place], draft.takers[place]) + result]++;
      }
    }
  }
}
