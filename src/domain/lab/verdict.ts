import { correctedQuantile, Z_95 } from "../core/statistics/intervals.ts";
import type { Interval } from "../core/statistics/rounding.ts";
import type { Figures, SeatRow } from "../engine/result.ts";
import type { Bands, Range } from "./request.ts";
import type { BandCheck, Verdict } from "./result.ts";
import { fairScore, sideRows } from "./sides.ts";
import { groupedBy } from "./traits.ts";

export function verdictOn({ low, high }: Interval, [least, most]: Range): Verdict {
  if (low >= least && high <= most) return "inside";
  return high < least || low > most ? "outside" : "undecided";
}

/** The range that a check was held to. */
export function rangeOf(
  bands: Bands | undefined,
  check: Pick<BandCheck, "band" | "metric" | "defaultBand" | "ownBand">,
): Range {
  const { band, metric = "", defaultBand = [], ownBand } = check;
  return ownBand ?? (band === "metrics" ? bands?.metrics?.[metric] : bands?.[band]) ?? defaultBand;
}

/** The checks of each band, in their order. Each metric's is a band of its own. */
export function byBand<Check extends Pick<BandCheck, "band" | "metric">>(checks: readonly Check[]): Check[][] {
  return groupedBy(checks, ({ band, metric }) => `${band} ${metric}`);
}

export const WORST_FIRST: readonly Verdict[] = ["outside", "undecided", "inside"];

export function worstVerdict(checks: readonly BandCheck[]): Verdict {
  return WORST_FIRST.find((verdict) => checks.some((check) => check.verdict === verdict)) ?? "inside";
}

export function worstFirst(checks: readonly BandCheck[]): BandCheck[] {
  return checks.toSorted((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
}

/** How far a value lies beyond a range, or 0 within it. */
export function distanceFrom(value: number, [least, most]: Range): number {
  return Math.max(0, least - value, value - most);
}

/** A score this near its fair share is not worth a designer's time, however certain it is. */
export const SLIGHT = 0.02;

export function bestSeat<Row extends Pick<SeatRow, "score">>({ seats }: { readonly seats: readonly Row[] }): Row {
  return seats.reduce((best, each) => (each.score.estimate > best.score.estimate ? each : best));
}

/** Whether the best of this many sides is clearly above a fair score. Among many, luck alone puts one well ahead. */
export function isAhead({ estimate, low }: Interval, fair: number, sides: number): boolean {
  return estimate - ((estimate - low) * correctedQuantile(sides / 2)) / Z_95 > fair;
}

/** The seat that is ahead beyond doubt, and by enough to matter. */
export function favouredSeat(figures: Figures): SeatRow | undefined {
  const best = bestSeat(figures);
  const fair = fairScore(figures);
  return !figures.winRate &&
    isAhead(best.score, fair, sideRows(figures, figures.seats).length) &&
    best.score.estimate > fair + SLIGHT
    ? best
    : undefined;
}

/** Whether every score is known to be near this share. */
export function areEven(rows: readonly Pick<SeatRow, "score">[], fair: number): boolean {
  return rows.every(({ score }) => score.low >= fair - SLIGHT && score.high <= fair + SLIGHT);
}

/**
 * Whether the seats are worth a reader's time. They are not in a gauntlet or a co-operative game, nor where
 * none is favoured and the entrants' differences are the story.
 */
export function seatsMatter(figures: Figures, bands?: Bands): boolean {
  const { standings, encounters } = figures;
  if (figures.winRate) return false;
  if (bands?.seatScore) return true;
  const entrantsDiffer = standings[0].score.low > standings[standings.length - 1].score.high;
  return !encounters && (favouredSeat(figures) !== undefined || !entrantsDiffer);
}
