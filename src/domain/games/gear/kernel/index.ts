/** The gear kernel: WebAssembly for every battle that it can play, and one draft at a time for the rest. */

import type { Kernel, TournamentSetup } from "../../../core/game.ts";
import type { Scoresheet, Summary } from "../../../core/scoresheet.ts";
import { dealerFor } from "../rules/deal.ts";
import type { GearTypes } from "../rules/types.ts";
import { counterOf, resultOf, VERDICTS } from "./blows.ts";
import { Draft, Drafter, Tastes } from "./drafter.ts";
import { LAYOUT } from "./layout.ts";
import { SimdKernel } from "./simd.ts";
import { strengthAccumulator } from "./strengths.ts";

/** With fewer, the battles are as quick to count one by one. */
const MIN_MODELLED_ENTRANTS = 24;

export function kernel(setup: TournamentSetup<GearTypes>): Kernel {
  const { poolSize, minDamage } = setup.config;
  const tastes = new Tastes(setup);
  const simd = SimdKernel.for(setup, tastes);
  const drafter = new Drafter(setup, tastes);
  const deal = dealerFor(setup.config, setup.key);
  const kinds = tastes.bots.length + 1;
  /** By pairing of bots: its last draft, and the round of that. */
  const drafts = Array.from({ length: kinds * kinds }, () => new Draft(poolSize));
  const draftedIn: number[] = [];
  let last: Summary | null = null;

  /** Plays a round's tables in JavaScript: all of them, or those that WebAssembly has left. */
  function playRest(round: number, seatings: Int32Array, afterSimd: boolean, sheet: Scoresheet, from: number): void {
    const pool = deal(round);
    for (let at = 0, battle = from; at < seatings.length; at += 2, battle++) {
      const first = seatings[at];
      const second = seatings[at + 1];
      const isCovered = tastes.coverTable(first, second);
      if (afterSimd && isCovered) continue;
      // Two bots' tables share a draft. Only a floor on damage makes the characters matter, to a bot that searches.
      const pairing = (tastes.botOf[first] + 1) * kinds + tastes.botOf[second] + 1;
      const isKnown = draftedIn[pairing] === round && (isCovered || minDamage === null);
      const draft = isKnown ? drafts[pairing] : drafter.draft(pool, round, first, second, drafts[pairing]);
      draftedIn[pairing] = round;

      const margin = drafter.blows.margin(first, second, draft.dealt, draft.taken);
      const result = resultOf(margin);
      sheet.verdicts[battle] = VERDICTS[result];
      sheet.margins[battle] = margin;
      for (let place = 0; place < pool.length; place++) {
        sheet.itemCounts[counterOf(pool[place], draft.takers[place]) + result]++;
      }
    }
  }

  return {
    play(firstRound, rounds, seatings, sheet) {
      const tables = seatings.length / 2;
      const bySimd = simd !== null && tables <= LAYOUT.constants.MAX_BATTLES;
      sheet.lengths.fill(poolSize, 0, rounds * tables);
      const summary = bySimd ? simd.play(firstRound, rounds, seatings, sheet) : null;
      last = tastes.coverAll ? summary : null;
      if (last) return;
      for (let round = 0; round < rounds; round++)
        playRest(firstRound + round, seatings, bySimd, sheet, round * tables);
    },
    summary: () => last,
    playEach(firstRound, stride, battles, seatings, sheet) {
      sheet.lengths.fill(poolSize, 0, battles);
      simd?.playEach(firstRound, stride, battles, seatings, sheet);
      for (let battle = 0; battle < battles; battle++) {
        if (simd && tastes.coverTable(seatings[2 * battle], seatings[2 * battle + 1])) continue;
        playRest(firstRound + battle * stride, seatings.subarray(2 * battle, 2 * battle + 2), false, sheet, battle);
      }
    },
    roundRobin(seatings) {
      const suits = tastes.coverAll && minDamage === null && setup.entrants.length >= MIN_MODELLED_ENTRANTS;
      return simd && suits ? strengthAccumulator(simd, this, seatings) : null;
    },
  };
}
