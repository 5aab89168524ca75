/** Whether the figures lie where the designer wants them. */

import { type ItemConfig, itemsInPlay, itemsOf } from "../core/items.ts";
import { certainly, type Estimator } from "../core/statistics/estimator.ts";
import type { Interval } from "../core/statistics/rounding.ts";
import type { Tally } from "../core/tally.ts";
import { scoringOf } from "../core/tally-layout.ts";
import { drawRow, entrantRow, rowSample } from "../engine/score-samples.ts";
import { scoreEffect } from "./effects.ts";
import type { Bands, Range } from "./request.ts";
import type { Balance, BandCheck } from "./result.ts";
import type { ResolvedTournament } from "./tournament.ts";
import { verdictOn, worstVerdict } from "./verdict.ts";

interface Subject extends Pick<BandCheck, "index" | "name"> {
  read(estimator: Estimator): Interval;
}

function subjectsOf(band: keyof Bands, { game, setup }: ResolvedTournament, tally: Tally): Subject[] {
  const { seats, entrants, config } = setup;
  const scoring = scoringOf(game);
  const inRow = (row: number) => (estimator: Estimator) => estimator.score(rowSample(tally, scoring, seats, row));
  switch (band) {
    case "seatScore":
      // Of two seats, the second only has what the first leaves.
      return Array.from({ length: seats === 2 ? 1 : seats }, (_, index) => ({
        index,
        name: `Seat ${index}`,
        read: inRow(index),
      }));
    case "playerScore":
      return entrants.map(({ name }, index) => ({
        index,
        name,
        read: entrants.length === 1 ? () => certainly(1 / seats) : inRow(entrantRow(index, seats)),
      }));
    case "itemEffect":
      return itemsInPlay(config as ItemConfig).map((index) => ({
        index,
        name: itemsOf(game, config)[index].name,
        read: (estimator) => scoreEffect(tally, index, seats, estimator),
      }));
    case "drawRate":
      return [{ index: null, name: "Draw rate", read: inRow(drawRow(seats)) }];
  }
}

/** The bands that are set, each with its range. */
export function rangesOf(bands: Bands): [keyof Bands, Range][] {
  return Object.entries(bands).filter(([, range]) => range !== undefined) as [keyof Bands, Range][];
}

export function checkBands(
  tournament: ResolvedTournament,
  tally: Tally,
  bands: Bands,
  estimator: Estimator,
): NonNullable<Balance["bands"]> {
  const subjects = rangesOf(bands).flatMap(([band, range]) =>
    subjectsOf(band, tournament, tally).map((subject) => ({ band, range, ...subject })),
  );
  const corrected = estimator.corrected(subjects.length);
  const checks = subjects.map(({ band, range, index, name, read }): BandCheck => {
    const value = read(corrected);
    return { band, index, name, value, verdict: verdictOn(value, range) };
  });
  return { verdict: worstVerdict(checks), checks };
}
