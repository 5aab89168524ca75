/** Plays ranges of round-robin rounds into tallies. */
import type { Field, Game, Kernel } from "../game.ts";
import { BattleCounts } from "./battle-counts.ts";
import { POINT, scoringOf } from "./layout.ts";
import { roundCountsFor } from "./round-counts.ts";
import { scheduleOf } from "./schedule.ts";
import { Scoresheet } from "./scoresheet.ts";
import { column, EMPTY_TALLY, mergeTallies, type Tally } from "./tally.ts";

/** Few enough that a block's scoresheet stays in the processor's cache. */
const BATTLES_A_BLOCK = 2048;

/** Plays rounds `from` up to but excluding `to`. */
export type PlayRounds = (from: number, to: number) => Tally;

export function roundRobin(game: Game, field: Field, kernel: Kernel): PlayRounds {
  const { config, entrants, seats } = field;
  const schedule = scheduleOf(field);
  const scoring = scoringOf(game);
  const longest = game.length.most(config);
  const block = schedule.fixed ? Math.ceil(BATTLES_A_BLOCK / schedule.tables) : 1;
  const sheet = new Scoresheet(block * schedule.tables, game.census?.size(config) ?? 0);

  // Counts are doubles while they grow, so they move to BigInt before any could pass 2^53.
  const mostPoints = POINT * schedule.tables;
  const exactRounds = Math.floor(
    Number.MAX_SAFE_INTEGER / Math.max(mostPoints * mostPoints, longest * schedule.tables),
  );

  function playSpan(from: number, to: number): Tally {
    const battleCounts = new BattleCounts(scoring.verdicts, longest, seats);
    const roundCounts = roundCountsFor(scoring, entrants.length, seats);
    sheet.census.fill(0);
    for (let round = from; round < to; round += block) {
      const rounds = Math.min(block, to - round);
      const seatings = schedule.seatings(round);
      kernel.play(round, rounds, seatings, sheet);
      battleCounts.read(sheet, round, rounds, seatings);
      roundCounts.read(sheet.verdicts, rounds, seatings);
    }
    const { sums, records } = battleCounts.tally();
    return {
      rounds: to - from,
      sums: { ...sums, ...roundCounts.sums(battleCounts.verdicts), census: column(sheet.census) },
      records,
    };
  }

  return (from, to) => {
    let tally = EMPTY_TALLY;
    for (let round = from; round < to; round += exactRounds) {
      tally = mergeTallies(tally, playSpan(round, Math.min(to, round + exactRounds)));
    }
    return tally;
  };
}
