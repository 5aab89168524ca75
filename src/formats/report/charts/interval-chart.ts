/** A dot and a whisker a row, against a marked line. Places are percentages, so it needs no measuring and no script. */
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Interval } from "../../../domain/core/statistics/rounding.ts";
import { formatNumber } from "../../../domain/core/text.ts";
import type { Part } from "../layout.ts";
import { bandText, decimalsFor, figure, POINTS, SHARE, span, tickDecimals, type Unit } from "../units.ts";

interface ChartRow {
  readonly label: string;
  readonly note?: string;
  /** A verdict, such as "too strong". */
  readonly flag?: string;
  readonly interval: Interval;
  /** An earlier estimate, to mark beside it. */
  readonly was?: number;
}

interface IntervalChart {
  /** What the axis measures. */
  readonly measure: string;
  readonly unit: Unit;
  readonly line: { readonly at: number; readonly label: string };
  /** The least that the axis shows on each side of the line, so that a trifle does not look large. */
  readonly reach: number;
  readonly band?: readonly number[];
  /** Whom the band is for, where that is not every row. */
  readonly bandOf?: string;
  readonly rows: readonly ChartRow[];
  /** A long chart names this many rows at each end, and draws the rest as ticks in one row between. */
  readonly ends?: number;
}

const ENDS = 8;
/** Fewer rows than this between the ends are named too. */
const MIN_CROWD = 5;

export type Scale = ScaleLinear<number, number>;

function scaleOf({ rows, line, reach, band = [], unit }: IntervalChart): Scale {
  const ends = [
    line.at - reach,
    line.at + reach,
    ...rows.flatMap(({ interval, was = line.at }) => [interval.low, interval.high, was]),
  ];
  if (!unit.signed) ends.push(...band);
  const [low, high] = scaleLinear([Math.min(...ends), Math.max(...ends)], [0, 1])
    .nice(4)
    .domain();
  return scaleLinear(unit === SHARE ? [Math.max(0, low), Math.min(1, high)] : [low, high], [0, 100]).clamp(true);
}

export function place(percentage: number): string {
  return `${Number(percentage.toFixed(2))}%`;
}

function track({ line, band }: IntervalChart, x: Scale, marks: unknown): TemplateResult {
  const upright = (kind: string, at: number): TemplateResult =>
    svg`<line class=${kind} x1=${place(x(at))} x2=${place(x(at))} y1="0" y2="100%"/>`;
  return html`<svg class="track" aria-hidden="true">
    ${band ? svg`<rect class="band" x=${place(x(band[0]))} width=${place(x(band[1]) - x(band[0]))} height="100%"/>` : nothing}
    ${x.ticks(4).map((tick) => upright("grid", tick))}${upright("fair", line.at)}${marks}
  </svg>`;
}

function namedRow(chart: IntervalChart, x: Scale, decimals: number, row: ChartRow): TemplateResult {
  const { line, unit } = chart;
  const { estimate, low, high } = row.interval;
  const side = low > line.at ? "above" : high < line.at ? "below" : "level";
  const across = (kind: string, from: number, to: number): TemplateResult =>
    svg`<line class=${kind} x1=${place(x(from))} x2=${place(x(to))} y1="50%" y2="50%"/>`;
  const marks = svg`${across("stem", line.at, estimate)}${across("whisker", low, high)}
    ${row.was === undefined ? nothing : svg`<rect class="was" x=${place(x(row.was))} y="50%" width="7" height="7"/>`}
    <circle cx=${place(x(estimate))} cy="50%" r="4.5"/>`;
  return html`<li class=${side}>
    <span class="label"><bdi>${row.label}</bdi>
      ${row.flag ? html`<strong class="flag">${row.flag}</strong>` : nothing}
      ${row.note ? html`<small>${row.note}</small>` : nothing}</span>
    ${track(chart, x, marks)}
    <span class="value"><b>${figure(estimate, unit, decimals)}</b> <small>${span(row.interval, unit, decimals)}</small></span>
  </li>`;
}

function crowdRow(chart: IntervalChart, x: Scale, decimals: number, rows: readonly ChartRow[]): TemplateResult {
  const estimates = rows.map(({ interval }) => interval.estimate);
  const places = [...new Set(estimates.map((estimate) => `${x(estimate).toFixed(1)}%`))];
  const ticks = places.map((at) => svg`<line class="tick" x1=${at} x2=${at} y1="25%" y2="75%"/>`);
  const [least, most] = [Math.min(...estimates), Math.max(...estimates)].map((end) =>
    figure(end, chart.unit, decimals),
  );
  return html`<li class="crowd">
    <span class="label">${formatNumber(rows.length)} more <small>named in the table</small></span>
    ${track(chart, x, ticks)}
    <span class="value"><small>${least} to ${most}</small></span>
  </li>`;
}

function axis({ line, unit }: IntervalChart, x: Scale): TemplateResult {
  const ticks = x.ticks(4);
  const decimals = tickDecimals(ticks, unit);
  return html`<div class="axis" aria-hidden="true"><svg>
    <text class="fair" x=${place(x(line.at))} y="11">${line.label}</text>
    ${ticks.map((tick) => svg`<text x=${place(x(tick))} y="27">${figure(tick, unit, decimals)}</text>`)}
  </svg></div>`;
}

/** Shares against a level, unless it is told otherwise. */
export function intervalChart(given: Omit<IntervalChart, "unit" | "reach"> & Partial<IntervalChart>): Part {
  const chart = { unit: SHARE, reach: 0.1, ...given };
  const { rows, unit, band, bandOf, ends = ENDS } = chart;
  if (rows.length === 0) return nothing;
  const x = scaleOf(chart);
  const sampled = rows.filter(({ interval }) => interval.low < interval.high);
  const decimals = sampled.length > 0 ? Math.min(...sampled.map(({ interval }) => decimalsFor(interval, unit))) : 2;
  const named = (some: readonly ChartRow[]): TemplateResult[] => some.map((row) => namedRow(chart, x, decimals, row));
  const drawn =
    rows.length < 2 * ends + MIN_CROWD
      ? named(rows)
      : [named(rows.slice(0, ends)), crowdRow(chart, x, decimals, rows.slice(ends, -ends)), named(rows.slice(-ends))];
  const shaded = band ? ` Shaded: the band${bandOf ? ` for ${bandOf}` : ""}, ${bandText(band, unit)}.` : "";
  return html`<figure class="intervals" part="chart">
    <figcaption>${chart.measure}${shaded}</figcaption>
    ${axis(chart, x)}
    <ol>${drawn}</ol>
  </figure>`;
}

/** Changes against 0, which the axis calls `zero`. */
export function changeChart(
  zero: string,
  measure: string,
  rows: readonly ChartRow[],
  more: Partial<IntervalChart> = {},
): Part {
  return intervalChart({
    measure,
    rows,
    line: { at: 0, label: zero },
    reach: 0.05,
    ...more,
    unit: more.unit ?? POINTS,
  });
}
