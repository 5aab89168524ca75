/** A round is one deal, played once in every seating. */
import type { Field, Game, Kernel } from "../game.ts";
import { BattleCounts } from "./battle-counts.ts";
import { BATTLES_A_BLOCK, type Format, longestSpanOf, type Span } from "./format.ts";
import { scoringOf } from "./layout.ts";
import { roundCountsFor } from "./round-counts.ts";
import { scheduleOf } from "./schedule.ts";
import { Scoresheet } from "./scoresheet.ts";
import { column } from "./tally.ts";

export function roundRobin(game: Game, field: Field, kernel: Kernel): Format {
  const { config, entrants, seats } = field;
  const schedule = scheduleOf(field);
  const { tables } = schedule;
  const scoring = scoringOf(game);
  const block = schedule.fixed ? Math.ceil(BATTLES_A_BLOCK / tables) : 1;
  const sheet = new Scoresheet(block * tables, game.census?.size(config) ?? 0);
  let seatings = schedule.seatings(0);

  function open(): Span {
    const battleCounts = new BattleCounts(scoring.verdicts, game.length.most(config), seats);
    const roundCounts = roundCountsFor(scoring, entrants.length, seats);
    sheet.census.fill(0);
    return {
      play(firstRound, rounds) {
        seatings = schedule.seatings(firstRound);
        kernel.play(firstRound, rounds, seatings, sheet);
        battleCounts.read(sheet, rounds * tables, seatings, firstRound, tables);
        roundCounts.read(sheet.verdicts, rounds, seatings);
      },
      tally() {
        const { sums, records } = battleCounts.tally();
        return { sums: { ...sums, ...roundCounts.sums(battleCounts.verdicts), census: column(sheet.census) }, records };
      },
    };
  }

  return { tables, block, sheet, longestSpan: longestSpanOf(game, field, tables), seatings: () => seatings, open };
}
