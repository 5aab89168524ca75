/** One table and one bot, with no floor on damage: the commonest question, so it has loops with nothing else in them. */
import type { Scoresheet } from "../../../core/scoresheet.ts";
import type { Drafter } from "./drafter.ts";
import { FixedRanking } from "./fixed-ranking.ts";
import { POWER, type Ranking } from "./ranking.ts";
import { resultOf, VERDICTS } from "./results.ts";

/** Below this many rounds, flushing a ranking's notes costs more than they save. */
export const LONG_RUN = 512;

interface Mirror {
  readonly drafter: Drafter;
  /** Seat 0's margin before the draft, in hundredths. */
  readonly headStart: number;
  readonly firstRound: number;
  readonly rounds: number;
  readonly sheet: Scoresheet;
}

function playSmall(ranking: FixedRanking, { drafter, headStart, firstRound, rounds, sheet }: Mirror): void {
  const { verdicts, margins } = sheet;
  for (let round = 0; round < rounds; round++) {
    ranking.layOutSet(drafter.dealSet(firstRound + round));
    drafter.draft(ranking, ranking);
    const margin = headStart + ranking.sum(drafter.wears0, POWER) - ranking.sum(drafter.wears1, POWER);
    const result = resultOf(margin);
    verdicts[round] = VERDICTS[result];
    margins[round] = margin;
    ranking.note(drafter.took0, 0, result);
    ranking.note(drafter.took1, 1, result);
  }
  ranking.flush(sheet.itemCounts);
}

function playLarge(ranking: Ranking, { drafter, headStart, firstRound, rounds, sheet }: Mirror): void {
  const { verdicts, margins, itemCounts } = sheet;
  for (let round = 0; round < rounds; round++) {
    drafter.deal(firstRound + round);
    ranking.layOut(drafter.pool);
    drafter.draft(ranking, ranking);
    const margin = headStart + ranking.sum(drafter.wears0, POWER) - ranking.sum(drafter.wears1, POWER);
    const result = resultOf(margin);
    verdicts[round] = VERDICTS[result];
    margins[round] = margin;
    ranking.count(drafter.took0, 0, result, 1, itemCounts);
    ranking.count(drafter.took1, 1, result, 1, itemCounts);
  }
}

export function playMirror(ranking: Ranking, mirror: Mirror): void {
  if (ranking instanceof FixedRanking) playSmall(ranking, mirror);
  else playLarge(ranking, mirror);
}
