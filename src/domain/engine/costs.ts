/**
 * What a win costs, beyond the means: each metric's quantiles and its mean among wins, and each encounter's margin.
 * Their columns count their own values, so a tally that began without them gives the figures of the rounds that have them.
 */
import type { Schedule } from "../core/accumulator.ts";
import { Histograms, histogramsIn, MAX_BINNED, type Quantiles, quantilesIn } from "../core/counts/quantiles.ts";
import type { Game, TournamentSetup } from "../core/game.ts";
import type { Metric } from "../core/metrics.ts";
import type { Verdicts } from "../core/scoresheet.ts";
import type { Estimator } from "../core/statistics/estimator.ts";
import type { Interval } from "../core/statistics/rounding.ts";
import { MAX_SEATS, scoringOf, type Tally, WIN } from "../core/tally.ts";
import {
  Averager,
  type Columns,
  columnsOf,
  isZero,
  meanOf,
  meanRows,
  metricMeanOf,
  metricsOf,
  withMean,
  withReader,
} from "./means.ts";

/** Encounters times metrics. Beyond this, their bins would outweigh the rest of a tally, so only the overall ones are kept. */
const MAX_HISTOGRAMS = 1024;
/** The same for means among wins, which would take over a third of a huge gauntlet's memory. */
const MAX_WIN_ROWS = 16_384;

const MARGINS = "encounterMargins";
export const winsOf = (metric: number): string => `metricWins${metric}`;
export const binsOf = (metric: number): string => `metricBins${metric}`;

/** Whether `most` rows leave each encounter its own figure of each metric. By default, these are the means among wins. */
export function hasEncounterCosts(setup: TournamentSetup, metrics: readonly Metric[], most = MAX_WIN_ROWS): boolean {
  const { first, size } = meanRows(setup);
  return Boolean(setup.opponents) && (size - first) * metrics.length <= most;
}

/** By verdict, 1 for a win and else 0: for each seat whose wins count, and for any of those. */
export function winMasks(
  game: Game,
  { seats, opponents }: TournamentSetup,
): { bySeat: Uint8Array[]; byAny: Uint8Array } {
  const { results, drawn } = scoringOf(game);
  const bySeat = Array.from({ length: opponents ? 1 : seats }, (_, seat) =>
    drawn.map((_, verdict) => Number(results[verdict * MAX_SEATS + seat] === WIN)),
  );
  return { bySeat, byAny: drawn.map((_, verdict) => Number(bySeat.some((wins) => wins[verdict]))) };
}

/**
 * Adds up what winners have, by `span` battles at a time. `weights` is by verdict. It has no branch, since who wins cannot
 * be foreseen. A battle with no value leaves `NaN`.
 */
function addWins(
  weights: Float64Array,
  verdicts: Verdicts,
  values: Float64Array,
  battles: number,
  span: number,
  totals: Float64Array,
): void {
  for (let at = 0, battle = 0, last = battles | 0; battle < last; at++) {
    let sum = totals[at];
    for (const end = (battle + span) | 0; battle < end; battle++) sum += weights[verdicts[battle]] * values[battle];
    totals[at] = sum;
  }
}

export function withCosts(schedule: Schedule, game: Game, setup: TournamentSetup): Schedule {
  const { sheet, tables } = schedule;
  const metrics = metricsOf(game, setup);
  const counted = setup.opponents
    ? withMean(schedule, new Averager(schedule, setup, true), MARGINS, () => [sheet.margins])
    : schedule;
  if (metrics.length === 0) return counted;
  const series = columnsOf(metrics, sheet, setup.seats);
  const histograms = hasEncounterCosts(setup, metrics, MAX_HISTOGRAMS) ? tables : 1;
  const bySeat = winMasks(game, setup).bySeat.map((wins) => Float64Array.from(wins));
  const winners = bySeat.reduce((all, wins) => all.map((count, verdict) => count + wins[verdict]));
  // Without a row for each table, a round's battles can be taken as one.
  const hasRows = hasEncounterCosts(setup, metrics);
  const span = hasRows ? 1 : tables;
  const averager = new Averager({ ...schedule, tables: tables / span }, setup, hasRows);
  const byBattle = new Averager(schedule, setup, hasRows);
  const [ones, won, values] = [byBattle.column().fill(1), averager.column(), byBattle.column()];

  /** The sums of the winners' values. A metric of the whole battle counts once for each winner. */
  function amongWins(columns: Columns, battles: number, by: number, totals: Float64Array): Float64Array {
    totals.fill(0, 0, battles / by);
    columns.forEach((column, seat) => {
      addWins(columns.length > 1 ? bySeat[seat] : winners, sheet.verdicts, column, battles, by, totals);
    });
    return totals;
  }

  const maxRounds = Math.min(schedule.maxRounds, Math.floor(MAX_BINNED / (tables * setup.seats)));

  return withReader({ ...counted, maxRounds }, () => {
    const counts = metrics.map(() => ({ sums: averager.open(), bins: new Histograms(histograms) }));
    return {
      read(rounds) {
        const battles = rounds * tables;
        const wonCounts = averager.countsOf([amongWins([ones], battles, span, won)], rounds);
        counts.forEach(({ sums, bins }, index) => {
          const columns = series[index].slice(0, bySeat.length);
          if (columns.every((column) => isZero(column, battles))) {
            averager.addCounted(sums, [columns[0]], wonCounts, rounds);
            for (let row = 0; row < histograms; row++)
              bins.addRepeated(row, 0, (columns.length * battles) / histograms);
            return;
          }
          if (!averager.addCounted(sums, [amongWins(columns, battles, span, values)], wonCounts, rounds)) {
            amongWins(columns, battles, 1, values);
            for (let at = 0; at < battles; at++) if (!winners[sheet.verdicts[at]]) values[at] = Number.NaN;
            byBattle.add(sums, [values], rounds);
          }
          for (const column of columns) {
            for (let row = 0; row < histograms; row++) bins.add(row, column, row, battles, histograms);
          }
        });
      },
      sums: () =>
        Object.fromEntries(
          counts.flatMap(({ sums, bins }, index) => [
            [winsOf(index), sums.flush()],
            ...Object.entries(bins.columns(binsOf(index))),
          ]),
        ),
    };
  });
}

interface Cost {
  readonly quantiles: Quantiles | null;
  readonly whenWon: Interval | null;
}

/** By metric: a function that gives its figures in an encounter, or with none overall. */
export function costsOf(
  tally: Tally,
  metrics: readonly Metric[],
  setup: TournamentSetup,
  estimator: Estimator,
): ((encounter?: number) => Cost)[] {
  const { overall, first } = meanRows(setup);
  const hasOwn = hasEncounterCosts(setup, metrics, MAX_HISTOGRAMS);
  const byMetric = histogramsIn(
    tally,
    metrics.map((_, index) => binsOf(index)),
  );
  return metrics.map((metric, index) => {
    const histograms = byMetric[index];
    return (encounter) => ({
      quantiles: quantilesIn(
        tally,
        encounter === undefined ? histograms.flat() : (hasOwn && histograms[encounter]) || [],
      ),
      whenWon: metricMeanOf(
        tally,
        metric,
        winsOf(index),
        encounter === undefined ? overall : first + encounter,
        estimator,
      ),
    });
  });
}

export function marginIn(
  tally: Tally,
  setup: TournamentSetup,
  encounter: number,
  estimator: Estimator,
): Interval | null {
  return meanOf(tally, MARGINS, meanRows(setup).first + encounter, estimator, 100);
}
