/** Plays two versions of a game on the same deals, and reports what changed. */
import type { Field } from "../game.ts";
import { certainly, exactGauge, type Gauge, SampleGauge } from "../statistics/gauge.ts";
import type { Products } from "../statistics/mean-interval.ts";
import { type Interval, rounded } from "../statistics/rounding.ts";
import type { Counting, Format, Span } from "../tournament/format.ts";
import { type Scoring, scoringOf } from "../tournament/layout.ts";
import type { Figures } from "../tournament/result.ts";
import { drawRow, entrantRow, RoundTotals } from "../tournament/round-totals.ts";
import { rowSample } from "../tournament/samples.ts";
import type { Study } from "../tournament/study.ts";
import { column, type Tally } from "../tournament/tally.ts";
import type { Balance, Change } from "./result.ts";

/** The `paired` column has these for each row of `RoundTotals`, in the order of `Products`. */
const PRODUCTS = 4;

/** The original's columns that the comparison reads. They are kept under `before.` and their name. */
const KEPT = ["verdicts", "seatsSquared", "drawsSquared", "entrants", "offers"];

export function asBefore({ sums }: Pick<Tally, "sums">): Tally["sums"] {
  return Object.fromEntries(KEPT.filter((name) => name in sums).map((name) => [`before.${name}`, sums[name]]));
}

function beforeOf({ rounds, sums }: Tally): Tally {
  const kept = Object.fromEntries(KEPT.map((name) => [name, sums[`before.${name}`]]));
  return { rounds: Number(sums["before.deals"]?.[0] ?? rounds), sums: kept, records: {} };
}

function addProducts(products: Float64Array, after: RoundTotals, before: RoundTotals): void {
  for (let row = 0, at = 0; at < products.length; row++, at += PRODUCTS) {
    products[at] += after.won[row] * before.won[row];
    products[at + 1] += after.won[row] * before.offered[row];
    products[at + 2] += after.offered[row] * before.won[row];
    products[at + 3] += after.offered[row] * before.offered[row];
  }
}

export function paired(after: Format, before: Format, scoring: Scoring, { entrants, seats }: Field): Counting {
  const totalsAfter = new RoundTotals(scoring, entrants.length, seats, after.tables);
  const totalsBefore = new RoundTotals(scoring, entrants.length, seats, after.tables);

  function open(): Span {
    const spans = [after.open(), before.open()];
    const products = new Float64Array(totalsAfter.won.length * PRODUCTS);
    return {
      play(firstRound, rounds) {
        for (const span of spans) span.play(firstRound, rounds);
        const [seatingsAfter, seatingsBefore] = [after.seatings(), before.seatings()];
        for (let round = 0; round < rounds; round++) {
          totalsAfter.read(after.sheet.verdicts, seatingsAfter, round);
          totalsBefore.read(before.sheet.verdicts, seatingsBefore, round);
          addProducts(products, totalsAfter, totalsBefore);
        }
      },
      tally() {
        const { sums, records } = spans[0].tally();
        return { sums: { ...sums, ...asBefore(spans[1].tally()), paired: column(products) }, records };
      },
    };
  }

  return { block: after.block, longestSpan: Math.min(after.longestSpan, before.longestSpan), open };
}

function productsOf({ sums }: Tally, row: number): Products {
  const [wonByWon, wonByOffered, offeredByWon, offeredByOffered] = sums.paired.slice(row * PRODUCTS);
  return { wonByWon, wonByOffered, offeredByWon, offeredByOffered };
}

/** For two figures that are each certain to lie within their interval. */
function boundedDifference(after: Interval, before: Interval): Interval {
  return {
    estimate: rounded(after.estimate - before.estimate),
    low: rounded(after.low - before.high),
    high: rounded(after.high - before.low),
  };
}

export function changesOf(study: Study, tally: Tally, { standings }: Figures, gauge: Gauge): Balance["patch"] {
  const { seats } = study.field;
  const scoring = scoringOf(study.game);
  const changesNothing = JSON.stringify(study.field) === JSON.stringify(study.original);
  const original = beforeOf(tally);
  if (original.rounds === 0) return undefined;
  const deals = Number(study.original && study.game.lab?.exact.deals(study.original.config));
  const gauges = [gauge, gauge instanceof SampleGauge ? gauge : exactGauge(original.rounds / deals)];

  function changeIn(row: number): Change {
    const samples = [tally, original].map((version) => rowSample(version, scoring, seats, row));
    const [after, before] = samples.map((sample, version) => gauges[version].score(sample));
    if (changesNothing) return { before, after, change: certainly(0) };
    return gauge instanceof SampleGauge
      ? { before, after, change: gauge.difference(samples[0], samples[1], productsOf(tally, row)) }
      : { before, after, change: boundedDifference(after, before) };
  }

  return {
    seats: Array.from({ length: seats }, (_, seat) => ({ seat, ...changeIn(seat) })),
    standings: standings.map(({ entrant, name }) => ({ entrant, name, ...changeIn(entrantRow(entrant, seats)) })),
    drawRate: changeIn(drawRow(seats)),
  };
}
