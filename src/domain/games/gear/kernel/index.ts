/** The gear kernel: every bot but `optimal`, any catalogue and any option. Stats here are in hundredths. */

import type { AccumulatorFactory } from "../../../core/accumulator.ts";
import type { Kernel, TournamentSetup } from "../../../core/game.ts";
import type { Scoresheet } from "../../../core/scoresheet.ts";
import { Amender, isAmended, unamended } from "../rules/amendment.ts";
import { hasPreference, PREFERENCES } from "../rules/preferences.ts";
import { floorOf } from "../rules/stats.ts";
import type { GearConfig, GearTypes } from "../rules/types.ts";
import { MAX_FIXED } from "../rules/work.ts";
import { strengthAccumulator } from "../strength/accumulator.ts";
import type { StrengthModel } from "../strength/model.ts";
import { basesOf } from "./blows.ts";
import { Drafter } from "./drafter.ts";
import { FixedRanking } from "./fixed-ranking.ts";
import { LONG_RUN, playMirror } from "./mirror.ts";
import { ATTACK, DEFENSE, POWER, Ranking } from "./ranking.ts";
import { COUNTERS_PER_ITEM, resultOf, VERDICTS } from "./results.ts";

/** With fewer, the battles are as quick to count one by one. */
const MIN_MODELLED_ENTRANTS = 12;
/** A pairing has two bits for each seat's bot. */
const MAX_BOTS = 4;

export function rankingFor(bot: string, config: GearConfig): Ranking {
  return new (config.items.length <= MAX_FIXED ? FixedRanking : Ranking)(PREFERENCES[bot], config);
}

class GearKernel implements Kernel {
  private readonly drafter: Drafter;
  /** Where a patch bans or adds items. */
  private readonly amender: Amender | null;
  /** One for each bot in the field. */
  private readonly rankings: readonly Ranking[];
  /** By entrant: an index into `rankings`. */
  private readonly botOf: Int32Array;
  private readonly bases: Float64Array;
  private readonly floor: number;
  private readonly items: number;

  // A pairing is `first bot * 4 + second bot`. Its draft serves every battle of the round between those bots.
  /** By `pairing * 2`: what the gear adds to the damage that seat 0 deals, then to the damage it takes. */
  private readonly blows = new Float64Array(32);
  /** By `pairing * 2 + seat`: the places taken. */
  private readonly took = new Int32Array(32);
  /** By `pairing * 4 + result`: the round's battles. */
  private readonly results = new Int32Array(64);

  constructor(setup: TournamentSetup<GearTypes>) {
    const { key, config, entrants } = setup;
    const bots = [...new Set(entrants.map(({ bot }) => String(bot)))];
    this.drafter = new Drafter(unamended(config), key);
    this.amender = isAmended(config) ? new Amender(config, key) : null;
    this.rankings = bots.map((bot) => rankingFor(bot, config));
    this.botOf = Int32Array.from(entrants, ({ bot }) => bots.indexOf(String(bot)));
    this.bases = basesOf(setup);
    this.floor = floorOf(config);
    this.items = config.items.length;
  }

  play(firstRound: number, rounds: number, seatings: Int32Array, sheet: Scoresheet): void {
    sheet.lengths.fill(this.drafter.pool.length, 0, (rounds * seatings.length) / 2);
    const { drafter, rankings, bases, floor } = this;
    const isPlain = rankings.length === 1 && floor === Number.NEGATIVE_INFINITY && !this.amender;
    if (seatings.length === 2 && rounds >= LONG_RUN && isPlain) {
      const [first, second] = [seatings[0] * 4, seatings[1] * 4 + 2];
      const headStart = bases[first] + bases[first + 1] - bases[second] - bases[second + 1];
      playMirror(rankings[0], { drafter, headStart, firstRound, rounds, sheet });
      return;
    }
    for (let round = 0; round < rounds; round++) {
      this.layOut(firstRound + round);
      this.countItems(this.playTables(seatings, (round * seatings.length) >> 1, sheet), sheet.itemCounts);
    }
  }

  roundRobin(seatings: Int32Array): AccumulatorFactory | null {
    if (this.floor !== Number.NEGATIVE_INFINITY || this.botOf.length < MIN_MODELLED_ENTRANTS) return null;
    return strengthAccumulator(this.strengthModel(), this, seatings, this.items * COUNTERS_PER_ITEM);
  }

  /** With no floor on damage only attack + defense counts, so each entrant has one strength, and a bot is a group. */
  private strengthModel(): StrengthModel {
    const { bases, blows, rankings, botOf, results } = this;
    const powerAt = (at: number): number => bases[at] + bases[at + 1];
    const seatLead = powerAt(0) - powerAt(2);
    const leads = new Float64Array(16);
    return {
      groups: botOf,
      strengths: Float64Array.from(botOf, (_, entrant) => powerAt(entrant * 4)),
      verdicts: VERDICTS,
      length: this.drafter.pool.length,
      results,
      leads: (round) => {
        this.layOut(round);
        for (let first = 0; first < rankings.length; first++) {
          for (let pairing = first * 4; pairing < first * 4 + rankings.length; pairing++) {
            this.draft(pairing);
            leads[pairing] = seatLead + blows[pairing * 2] - blows[pairing * 2 + 1];
          }
        }
        return leads;
      },
      count: (itemCounts) => this.countItems(0xffff, itemCounts),
    };
  }

  private layOut(round: number): void {
    const { drafter, rankings } = this;
    drafter.deal(round);
    this.amender?.amend(drafter.pool, round);
    for (let bot = 0; bot < rankings.length; bot++) rankings[bot].layOut(drafter.pool);
  }

  /** Fills a pairing's `blows` from the last draft. */
  private weigh(first: Ranking, second: Ranking, pairing: number): void {
    const { blows, drafter } = this;
    const { wears0, wears1 } = drafter;
    if (this.floor === Number.NEGATIVE_INFINITY) {
      // With no floor only the difference counts, and that takes half the sums.
      blows[pairing * 2] = first.sum(wears0, POWER);
      blows[pairing * 2 + 1] = second.sum(wears1, POWER);
    } else {
      blows[pairing * 2] = first.sum(wears0, ATTACK) - second.sum(wears1, DEFENSE);
      blows[pairing * 2 + 1] = second.sum(wears1, ATTACK) - first.sum(wears0, DEFENSE);
    }
  }

  private draft(pairing: number): void {
    const { drafter, rankings, took } = this;
    const first = rankings[pairing >> 2];
    const second = rankings[pairing & 3];
    drafter.draft(first, second);
    took[pairing * 2] = drafter.took0;
    took[pairing * 2 + 1] = drafter.took1;
    this.weigh(first, second, pairing);
  }

  /** Plays one round's tables, and returns the set of pairings that met. */
  private playTables(seatings: Int32Array, firstBattle: number, { verdicts, margins }: Scoresheet): number {
    const { botOf, bases, blows, results, floor } = this;
    let drafted = 0;
    for (let at = 0, battle = firstBattle; at < seatings.length; at += 2, battle++) {
      const first = seatings[at];
      const second = seatings[at | 1];
      const pairing = (botOf[first] << 2) | botOf[second];
      if (((drafted >> pairing) & 1) === 0) {
        this.draft(pairing);
        drafted |= 1 << pairing;
      }
      const dealt = bases[first << 2] - bases[(second << 2) | 3] + blows[pairing << 1];
      const taken = bases[(second << 2) | 2] - bases[(first << 2) | 1] + blows[(pairing << 1) | 1];
      const margin =
        floor === Number.NEGATIVE_INFINITY ? dealt - taken : Math.max(dealt, floor) - Math.max(taken, floor);
      const result = resultOf(margin);
      verdicts[battle] = VERDICTS[result];
      margins[battle] = margin;
      results[(pairing << 2) | result]++;
    }
    return drafted;
  }

  private countItems(pairings: number, itemCounts: Float64Array): void {
    const { rankings, took, results } = this;
    for (let pairing = 0; pairings >> pairing !== 0; pairing++) {
      for (let result = 0; result < 3; result++) {
        const battles = results[(pairing << 2) | result];
        if (battles === 0) continue;
        results[(pairing << 2) | result] = 0;
        rankings[pairing >> 2].count(took[pairing * 2], 0, result, battles, itemCounts);
        rankings[pairing & 3].count(took[pairing * 2 + 1], 1, result, battles, itemCounts);
      }
    }
  }
}

export function kernel(setup: TournamentSetup<GearTypes>): Kernel | null {
  const bots = [...new Set(setup.entrants.map(({ bot }) => bot))];
  return bots.length <= MAX_BOTS && bots.every(hasPreference) ? new GearKernel(setup) : null;
}
