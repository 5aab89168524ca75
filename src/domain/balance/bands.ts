/** Whether the figures lie where the designer wants them. */
import { certainly, type Gauge } from "../statistics/gauge.ts";
import type { Interval } from "../statistics/rounding.ts";
import { scoringOf } from "../tournament/layout.ts";
import { drawRow, entrantRow } from "../tournament/round-totals.ts";
import { rowSample } from "../tournament/samples.ts";
import type { Study } from "../tournament/study.ts";
import type { Tally } from "../tournament/tally.ts";
import { scoreEffect } from "./effects.ts";
import type { Bands, Range } from "./request.ts";
import type { Balance, BandCheck } from "./result.ts";
import { verdictOn, worstVerdict } from "./verdict.ts";

interface Subject extends Pick<BandCheck, "index" | "name"> {
  read(gauge: Gauge): Interval;
}

function subjectsOf(band: keyof Bands, { game, field }: Study, tally: Tally): Subject[] {
  const { seats, entrants, config } = field;
  const scoring = scoringOf(game);
  const inRow = (row: number) => (gauge: Gauge) => gauge.score(rowSample(tally, scoring, seats, row));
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
      return (game.lab?.items(config) ?? []).flatMap((item, index) =>
        item ? { index, name: item.name, read: (gauge: Gauge) => scoreEffect(tally, index, gauge) } : [],
      );
    case "drawRate":
      return [{ index: null, name: "Draw rate", read: inRow(drawRow(seats)) }];
  }
}

/** The bands that are set, each with its range. */
export function rangesOf(bands: Bands): [keyof Bands, Range][] {
  return Object.entries(bands).filter(([, range]) => range !== undefined) as [keyof Bands, Range][];
}

export function checkBands(study: Study, tally: Tally, bands: Bands, gauge: Gauge): NonNullable<Balance["bands"]> {
  const subjects = rangesOf(bands).flatMap(([band, range]) =>
    subjectsOf(band, study, tally).map((subject) => ({ band, range, ...subject })),
  );
  const corrected = gauge.corrected(subjects.length);
  const checks = subjects.map(({ band, range, index, name, read }): BandCheck => {
    const value = read(corrected);
    return { band, index, name, value, verdict: verdictOn(value, range) };
  });
  return { verdict: worstVerdict(checks), checks };
}
