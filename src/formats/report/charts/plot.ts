/** Charts with two axes: lines with their intervals, and points. Places are percentages, so they need no script. */
import { scaleLinear } from "d3-scale";
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Interval } from "../../../domain/core/statistics/rounding.ts";
import { formatNumber } from "../../../domain/core/text.ts";
import { bandText, figure, SHARE, tickDecimals, type Unit } from "../units.ts";
import { place, type Scale } from "./interval-chart.ts";

interface Frame {
  readonly caption: string;
  readonly unit: Unit;
  /** What the horizontal axis measures. */
  readonly across: string;
  /** A marked level, such as a fair score. */
  readonly line?: number;
  readonly band?: readonly number[];
}

/** Lines are told apart by four colours, solid and then dashed. */
export const MAX_LINES = 8;
const MAX_TICKS = 6;
/** The least height of an axis of shares, so that a trifle does not look large. */
const MIN_SHARE_RANGE = 0.1;

function upwards({ unit, line, band = [] }: Frame, values: readonly number[]): Scale {
  const ends = [...values, ...band, ...(line === undefined ? [] : [line])];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const slack = unit === SHARE ? Math.max(0, MIN_SHARE_RANGE - (most - least)) / 2 : least === most ? 1 : 0;
  const [low, high] = scaleLinear()
    .domain([least - slack, most + slack])
    .nice(4)
    .domain();
  return scaleLinear(unit === SHARE ? [Math.max(0, low), Math.min(1, high)] : [low, high], [100, 0]).clamp(true);
}

type Tick = readonly [at: number, label: string];

const numberTicks = (x: Scale): Tick[] => x.ticks(MAX_TICKS - 1).map((at) => [x(at), formatNumber(at)]);

/** Every so many of them, where there are more than `most`. */
const thinned = (ticks: readonly Tick[], most: number): Tick[] =>
  ticks.filter((_, at) => at % Math.ceil(ticks.length / most) === 0);

function framed(
  frame: Frame,
  y: Scale,
  ticks: readonly Tick[],
  marks: unknown,
  lines: readonly Line[] = [],
): TemplateResult {
  const { caption, unit, across, line, band } = frame;
  const levels = y.ticks(4);
  const level = (kind: string, at: number): TemplateResult =>
    svg`<line class=${kind} x1="0" x2="100%" y1=${place(y(at))} y2=${place(y(at))}/>`;
  const key = lines.map(({ name }, index) => html`<li><i class="series series-${index}"></i><bdi>${name}</bdi></li>`);
  const shaded = band ? ` The green strip is the band, ${bandText(band, unit)}.` : "";
  return html`<figure class="plot" part="chart">
    <figcaption>${caption}${shaded}</figcaption>
    <svg aria-hidden="true">
      ${band ? svg`<rect class="band" width="100%" y=${place(y(band[1]))} height=${place(y(band[0]) - y(band[1]))}/>` : nothing}
      ${levels.map(
        (at) =>
          svg`${level("grid", at)}<text class="level" x="-8" y=${place(y(at))} dy="4">${figure(at, unit, tickDecimals(levels, unit))}</text>`,
      )}
      ${line === undefined ? nothing : level("fair", line)}
      ${ticks.map(([at, label]) => svg`<text x=${place(at)} y="100%" dy="16">${label}</text>`)}
      <text class="title" x="50%" y="100%" dy="32">${across}</text>
      ${marks}
    </svg>
    ${lines.length > 1 ? html`<ul class="legend">${key}</ul>` : nothing}
  </figure>`;
}

interface Line {
  readonly name: string;
  readonly points: readonly (Interval | null)[];
}

/** Numbers lie at their distances, in rising order. Any other values are evenly spaced, as they were given. */
export function lineChart(frame: Frame, values: readonly unknown[], lines: readonly Line[]): TemplateResult {
  const isNumeric = values.every((value) => typeof value === "number");
  const spots = values.map((value, at) => (isNumeric ? Number(value) : at));

  const x = scaleLinear([Math.min(...spots), Math.max(...spots)], [3, 97]);
  const y = upwards(frame, endsOf(lines));
  const named = values.map((value, at): Tick => [x(spots[at]), String(value ?? "none")]);
  const ticks = isNumeric && values.length > MAX_TICKS ? numberTicks(x) : thinned(named, MAX_TICKS);
  return framed(frame, y, ticks, seriesOf(lines, y, spots.map(x)), lines);
}

/** `xs` has where each line's points lie. */
function seriesOf(lines: readonly Line[], y: Scale, xs: readonly number[]): TemplateResult[] {
  const order = [...xs.keys()].sort((a, b) => xs[a] - xs[b]);
  return lines.map(({ points }, index) => {
    const known = order.flatMap((at) => (points[at] ? { ...points[at], across: xs[at] } : []));
    const path = (end: keyof Interval): string[] =>
      known.map((point) => `${point.across.toFixed(2)},${y(point[end]).toFixed(2)}`);
    return svg`<g class="series series-${index}">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <polygon points=${[...path("low"), ...path("high").reverse()].join(" ")}/><polyline points=${path("estimate").join(" ")}/>
      </svg>
      ${known.map(({ across, estimate }) => svg`<circle cx=${place(across)} cy=${place(y(estimate))} r="2.5"/>`)}
    </g>`;
  });
}

const endsOf = (lines: readonly Line[]): number[] =>
  lines.flatMap(({ points }) => points.flatMap((point) => (point ? [point.low, point.high] : [])));

interface Step {
  readonly name: string;
  readonly band?: readonly number[];
  /** What is wrong with it, in a word. */
  readonly mark?: string;
}

const MAX_NUMBERED = 14;

/** Lines over numbered steps, each with a band of its own. A band that is open at one end does not stretch the axis. */
export function curveChart(frame: Frame, steps: readonly Step[], lines: readonly Line[]): TemplateResult {
  const ends = endsOf(lines);
  const reach = 2 * Math.max(...ends.map(Math.abs));
  const bounds = steps.flatMap(({ band = [] }) => band).filter((end) => frame.unit === SHARE || Math.abs(end) <= reach);
  const y = upwards(frame, [0, ...ends, ...bounds]);
  const width = 100 / steps.length;

  const columns = steps.map(({ name, band, mark }, at) => {
    const strip = (kind: string, top: number, bottom: number): TemplateResult =>
      svg`<rect class=${kind} x=${place(at * width)} width=${place(width)} y=${place(top)} height=${place(bottom - top)}><title>${name}</title></rect>`;
    return [band ? strip("band", y(band[1]), y(band[0])) : nothing, strip(mark ? "step marked" : "step", 0, 100)];
  });
  const xs = steps.map((_, at) => (at + 0.5) * width);
  const numbered = xs.map((x, at): Tick => [x, String(at + 1)]);
  return framed(frame, y, thinned(numbered, MAX_NUMBERED), [columns, seriesOf(lines, y, xs)], lines);
}

interface Spot extends Interval {
  readonly name: string;
  readonly across: number;
  readonly isOnLine: boolean;
}

/** Series whose points each lie at a place of their own. A line joins some of them, and the rest stand alone. */
export function pointChart(frame: Frame, series: readonly { name: string; points: readonly Spot[] }[]): TemplateResult {
  const all = series.flatMap(({ points }) => points).sort((a, b) => a.across - b.across);
  const x = scaleLinear([all[0].across, all[all.length - 1].across], [2, 98]).nice(MAX_TICKS - 1);
  const y = upwards(frame, endsOf(series));
  const lines = series.map(({ name, points }) => ({
    name,
    points: all.map((spot) => (spot.isOnLine && points.includes(spot) ? spot : null)),
  }));
  const dots = series.map(
    ({ points }, index) =>
      svg`<g class="series series-${index}">${points.map(
        ({ name, across, estimate }) =>
          svg`<circle cx=${place(x(across))} cy=${place(y(estimate))} r="4"><title>${name}</title></circle>`,
      )}</g>`,
  );
  const xs = all.map(({ across }) => x(across));
  return framed(frame, y, numberTicks(x), [seriesOf(lines, y, xs), dots], lines);
}

interface Point {
  readonly name: string;
  readonly across: number;
  readonly value: number;
  /** Such a point is coloured, and the first few of them are named. */
  readonly side?: "above" | "below";
}

const MAX_NAMED_POINTS = 6;

export function scatterChart(frame: Frame, points: readonly Point[]): TemplateResult {
  const spots = points.map(({ across }) => across);
  const x = scaleLinear([Math.min(...spots), Math.max(...spots)], [2, 98]).nice(MAX_TICKS - 1);
  const heights = points.map(({ value }) => value);
  const y = upwards(frame, heights);
  const dots = points.map(
    ({ name, across, value, side = "plain" }) =>
      svg`<circle class="point ${side}" cx=${place(x(across))} cy=${place(y(value))} r="4"><title>${name}</title></circle>`,
  );
  const labels = points
    .filter(({ side }) => side)
    .slice(0, MAX_NAMED_POINTS)
    .map(({ name, across, value }) => {
      const [anchor, gap] = x(across) < 50 ? ["after", 8] : ["before", -8];
      return svg`<text class="name ${anchor}" x=${place(x(across))} y=${place(y(value))} dx=${gap} dy="4">${name}</text>`;
    });
  return framed(frame, y, numberTicks(x), [dots.toReversed(), labels]);
}
