/** A large roster's round-robin on a ladder. Its tallies equal those of the battles counted one by one. */
import type { Field, Game, Kernel } from "../../game.ts";
import { BattleCounts } from "../battle-counts.ts";
import { type Counting, longestSpanOf, type Span } from "../format.ts";
import { lengthShift, scoringOf } from "../layout.ts";
import { scheduleOf } from "../schedule.ts";
import { Scoresheet } from "../scoresheet.ts";
import { column } from "../tally.ts";
import { LadderCounts } from "./ladder-counts.ts";

/** With fewer, the battles are as quick to count one by one. */
const FEWEST_ENTRANTS = 12;

/** `null` where the kernel has no ladder for the field, or it would not pay. */
export function ladderCounting(game: Game, field: Field, kernel: Kernel): Counting | null {
  const ladder = field.entrants.length >= FEWEST_ENTRANTS && kernel.ladder?.();
  if (!ladder) return null;
  const schedule = scheduleOf(field);
  const { tables } = schedule;
  const seatings = schedule.seatings(0);
  const scoring = scoringOf(game);
  const longest = game.length.most(field.config);
  const censusSize = game.census?.size(field.config) ?? 0;
  const sheet = new Scoresheet(tables, censusSize);

  const open = (): Span => {
    const counts = new LadderCounts(scoring, ladder);
    const census = new Float64Array(censusSize);
    // The few rounds that may set a record are played in full, to find the battle that does.
    const notable = new BattleCounts(scoring.verdicts, longest, 2);
    return {
      play(firstRound, rounds) {
        for (let round = firstRound; round < firstRound + rounds; round++) {
          const isNotable = counts.readLeads(ladder.leads(round));
          ladder.count(census);
          if (!isNotable) continue;
          kernel.play(round, 1, seatings, sheet);
          notable.read(sheet, tables, seatings, round, tables);
        }
      },
      tally() {
        const { sums, records } = notable.tally();
        const battles = BigInt(counts.battles.reduce((sum, each) => sum + each));
        const verdicts = new Float64Array(scoring.verdicts);
        for (const [result, verdict] of ladder.verdicts.entries()) verdicts[verdict] = counts.battles[result];
        const lengths = sums.lengths.map((_, bin) => (bin === ladder.length >> lengthShift(longest) ? battles : 0n));
        const steps = [battles * BigInt(ladder.length)];
        return {
          sums: { verdicts: column(verdicts), lengths, steps, ...counts.sums(verdicts), census: column(census) },
          records,
        };
      },
    };
  };
  const longestSpan = longestSpanOf(game, field, tables);
  return { block: longestSpan, longestSpan, open };
}
