/** Sentences about weights and sweeps. */
import type { Game } from "../../core/game.ts";
import type { Interval } from "../../core/statistics/rounding.ts";
import { formatList, formatNumber, formatPercent } from "../../core/text.ts";
import type { SweepPoint, Weight } from "../result.ts";
import { SLIGHT } from "../verdict.ts";
import { inPoints, possessive, type Report, roughly, spacedOut, upTo } from "./phrases.ts";

const MAX_NAMED = 6;
const MAX_LEADING = 3;
/** A weight whose interval is this share of it, or less, is known well enough to give an exchange rate. */
const MAX_DOUBT = 0.5;

function labelOf({ fields }: Game, name: string): string {
  return (fields.options[name] ?? fields.player[name])?.label ?? spacedOut(name);
}

const doubtOf = ({ score }: Weight): number => (score.high - score.low) / 2 / Math.abs(score.estimate);

export function weightFindings(game: Game, { weights }: Report): string[] {
  if (!weights) return [];
  const stepOf = ({ stat, step }: Weight): string => `${formatNumber(step)} ${labelOf(game, stat)}`;
  const known = weights.filter((weight) => doubtOf(weight) <= MAX_DOUBT);
  // The currency is the helpful stat that is measured best.
  const [base] = known.filter(({ score }) => score.estimate > 0).sort((a, b) => doubtOf(a) - doubtOf(b));
  const rates = known
    .filter((weight) => base && weight !== base)
    .map((weight) => {
      const rate = Number(((weight.score.estimate / base.score.estimate) * base.step).toPrecision(2));
      return `${stepOf(weight)} is worth ${formatNumber(rate)} ${labelOf(game, base.stat)}`;
    });
  const [leading, later] = [rates.slice(0, MAX_LEADING), rates.slice(MAX_LEADING)];
  const lead = base ?? known[0];
  const vague = weights.filter((weight) => !known.includes(weight));
  const idle = vague.filter(({ score }) => score.estimate === 0);
  const slight = vague.filter((weight) => !idle.includes(weight));
  return [
    ...(leading.length > 0 ? [`Exchange rates: ${formatList(leading)}.`] : []),
    ...(lead ? [`${stepOf(lead)} moves a player's score by ${inPoints(lead.score)}.`] : []),
    ...(later.length > 0 ? [`Lesser stats: ${upTo(MAX_NAMED, later)}.`] : []),
    ...(slight.length > 0 ? [`Too slight to price in these rounds: ${upTo(MAX_NAMED, slight.map(stepOf))}.`] : []),
    ...(idle.length > 0 ? [`No effect on the score was seen from ${upTo(MAX_NAMED, idle.map(stepOf))}.`] : []),
  ];
}

export function sweepFindings(game: Game, { sweep, encounters, length }: Report): string[] {
  if (!sweep || sweep.points.length < 2) return [];
  const { points } = sweep;
  const label = labelOf(game, sweep.field);
  const at = ({ value }: SweepPoint): string =>
    `${label} ${typeof value === "number" ? formatNumber(value) : (value ?? "none")}`;

  /** A figure's least and greatest values, in the order of the sweep, where they clearly differ. */
  function movement(subject: string, of: (point: SweepPoint) => Interval | null, write: (value: number) => string) {
    const measured = points.flatMap((point, place) => {
      const figure = of(point);
      return figure ? { point, place, ...figure } : [];
    });
    const sorted = measured.sort((a, b) => a.estimate - b.estimate);
    const [least, most] = [sorted[0], sorted[sorted.length - 1]];
    if (!least || least.high >= most.low) return [];
    const ends = (least.place < most.place ? [least, most] : [most, least]).map(
      ({ point, estimate }) => `${write(estimate)} at ${at(point)}`,
    );
    return [{ size: most.estimate - least.estimate, text: `${subject} goes from ${ends.join(" to ")}.` }];
  }

  const percent = (value: number): string => formatPercent(value);
  const [{ seats, standings }] = points;
  const entrants = (standings.length > 1 || encounters ? standings : []).flatMap(({ name }, entrant) =>
    movement(`${possessive(name)} score`, (point) => point.standings[entrant].score, percent),
  );
  const seat = encounters ? [] : movement("Seat 0's score", (point) => point.seats[0].score, percent);
  const draws = movement("The draw rate", ({ drawRate }) => drawRate, percent);
  const scores = [...entrants, ...seat, ...draws].filter(({ size }) => size > SLIGHT).sort((a, b) => b.size - a.size);
  const lengths = movement(
    "The mean length",
    (point) => point.length,
    (mean) => `${roughly(mean)} ${length.unit}`,
  );

  const unfairness = (point: SweepPoint): number =>
    Math.max(...[...point.seats, ...point.standings].map(({ score }) => Math.abs(score.estimate - 1 / seats.length)));
  const fairest = points.reduce((best, point) => (unfairness(point) < unfairness(best) ? point : best));
  const isUneven = !encounters && points.some((point) => unfairness(point) > unfairness(fairest) + SLIGHT);
  const gap = (100 * unfairness(fairest)).toFixed(1);
  return [
    ...(scores.length > 0 ? scores.slice(0, 2).map(({ text }) => text) : [`No score clearly moves with ${label}.`]),
    ...(isUneven
      ? [`The most even is ${at(fairest)}, where the furthest score is ${gap} percentage points from fair.`]
      : []),
    ...lengths.map(({ text }) => text),
  ];
}
