/** A large roster's round-robin on a strength model. Its tallies equal those of the battles counted one by one. */

import { type Accumulator, type AccumulatorFactory, maxRoundsOf } from "../../../core/accumulator.ts";
import { BattleCounts } from "../../../core/counts/battle-counts.ts";
import type { Kernel } from "../../../core/game.ts";
import { Scoresheet } from "../../../core/scoresheet.ts";
import { column } from "../../../core/tally.ts";
import { lengthShift, scoringOf } from "../../../core/tally-layout.ts";
import { ENDINGS } from "../rules/draft.ts";
import { StrengthCounts } from "./counts.ts";
import type { StrengthModel } from "./model.ts";

export function strengthAccumulator(
  model: StrengthModel,
  kernel: Kernel,
  seatings: Int32Array,
  itemCounters: number,
): AccumulatorFactory {
  const tables = seatings.length / 2;
  const scoring = scoringOf({ endings: ENDINGS });
  const longest = model.length;
  const sheet = new Scoresheet(tables, itemCounters);

  const open = (): Accumulator => {
    const counts = new StrengthCounts(scoring, model);
    const itemCounts = new Float64Array(itemCounters);
    // The few rounds that may set a record are played in full, to find the battle that does.
    const notable = new BattleCounts(scoring.verdicts, longest, 2);
    return {
      play(firstRound, rounds) {
        const notableRounds: number[] = [];
        model.play(firstRound, rounds, itemCounts, (round, leads) => {
          if (counts.readLeads(leads)) notableRounds.push(round);
          return counts.results;
        });
        for (const round of notableRounds) {
          kernel.play(round, 1, seatings, sheet);
          notable.read(sheet, tables, seatings, round, tables);
        }
      },
      tally() {
        const { sums, records } = notable.tally();
        const battles = BigInt(counts.battles.reduce((sum, each) => sum + each));
        const verdicts = new Float64Array(scoring.verdicts);
        for (const [result, verdict] of model.verdicts.entries()) verdicts[verdict] = counts.battles[result];
        const lengths = sums.lengths.map((_, bin) => (bin === model.length >> lengthShift(longest) ? battles : 0n));
        const steps = [battles * BigInt(model.length)];
        return {
          sums: { verdicts: column(verdicts), lengths, steps, ...counts.sums(verdicts), census: column(itemCounts) },
          records,
        };
      },
    };
  };
  const maxRounds = maxRoundsOf(longest, 2, tables);
  return { block: maxRounds, maxRounds, open };
}
