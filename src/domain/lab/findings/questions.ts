/** Sentences about what a request asked the lab for: a patch, a cup, a precision, weights or a sweep. */

import { OPTION } from "../../core/cells.ts";
import type { Game } from "../../core/game.ts";
import { median } from "../../core/statistics/median.ts";
import type { Interval } from "../../core/statistics/rounding.ts";
import { firstFew, formatList, formatNumber, formatPercent, pluralize, said } from "../../core/text.ts";
import { changedFields, type Difference, differencesOf } from "../differences.ts";
import { gainOf } from "../measure.ts";
import type { Change, SweepPoint, Weight } from "../result.ts";
import { fairScore, sideName, sideTitle } from "../sides.ts";
import { groupedBy } from "../traits.ts";
import { bestSeat, SLIGHT, seatsMatter } from "../verdict.ts";
import { reachFindings } from "./encounters.ts";
import {
  changeText,
  inPoints,
  measureLabel,
  metricLabel,
  possessive,
  type Report,
  roughly,
  spacedOut,
  sweptName,
  withInterval,
} from "./phrases.ts";

function isClear({ change }: Change): boolean {
  return change.low > 0 || change.high < 0;
}

function moveText(subject: string, { before, after, change }: Change): string {
  const decimals = Math.abs(change.estimate) < SLIGHT / 10 ? 2 : 1;
  const [from, to] = [before, after].map(({ estimate }) => formatPercent(estimate, decimals));
  return `The patch moves ${subject} from ${from} to ${to}: ${inPoints(change)}.`;
}

const VERBS = { changed: "changes", added: "adds", removed: "removes" };

/** Such as "changes 3 items, adds 1 item and changes the rules". */
function patchSummary(differences: readonly Difference[]): string {
  const deeds = groupedBy(differences, ({ change, kind }) => `${change} ${kind}`).map((alike) => {
    const [{ change, kind }] = alike;
    const { size } = new Set(alike.map(({ name }) => name));
    return `${VERBS[change]} ${kind === OPTION ? "the rules" : pluralize(size, kind)}`;
  });
  return formatList(deeds);
}

/** The metrics that a patch clearly moves, the furthest for its size first. */
function metricMoves(report: Report): string[] {
  const size = ({ before, after, change }: Change): number =>
    Math.abs(change.estimate) / Math.max(Math.abs(before.estimate), Math.abs(after.estimate));
  const moves = Object.entries(report.patch?.metrics ?? {})
    .filter(([, row]) => isClear(row))
    .sort(([, a], [, b]) => size(b) - size(a))
    .map(([name, { before, after }]) => {
      const { isShare } = report.metrics?.[name] ?? {};
      const [from, to] = [before, after].map(({ estimate }) => (isShare ? formatPercent(estimate) : roughly(estimate)));
      return `${measureLabel({ by: name, label: metricLabel(report, name), isShare })} from ${from} to ${to}`;
    });
  return said(moves.length > 0 && `On average, the patch moves ${firstFew(moves, MAX_LEADING)}.`);
}

/** A player's own value of a stat is never played where every opponent gives it another. */
function unplayedChanges({ request, patched }: Report): string[] {
  const { players = [], opponents = [] } = patched ?? {};
  const fields = new Set(
    players.flatMap((player, at) => changedFields(request.players[at], player).map(({ field }) => field)),
  );
  const unplayed = [...fields].filter((field) => opponents.every(({ playersAt }) => playersAt?.[field] !== undefined));
  return said(
    opponents.length > 0 &&
      unplayed.length > 0 &&
      `The patch's change to a player's ${formatList(unplayed)} is never played, since every opponent's "playersAt" sets that. Change it there.`,
  );
}

export function patchFindings(report: Report): string[] {
  const { patch, patched, request, encounters } = report;
  if (!patch || !patched) return [];
  const differences = differencesOf(request, patched);
  if (differences.length === 0) return ["The patch changes nothing: the game is the same with it."];
  const scores = patch.seats.map((row) => ({ seat: row.seat, score: row.before }));
  const seat = encounters ? 0 : bestSeat({ seats: scores }).seat;
  const side = encounters ? "the players' score" : `${possessive(sideName(report, seat))} score`;
  // The score of a gauntlet's only entrant is the players' score.
  const entrants = encounters && patch.standings.length === 1 ? [] : patch.standings;
  const moved = entrants.filter(isClear).sort((a, b) => b.change.estimate - a.change.estimate);
  // Between two entrants, what one gains the other loses.
  const ends = new Set(patch.standings.length > 2 ? [...moved.slice(0, 1), ...moved.slice(-1)] : moved.slice(0, 1));
  const moves = [
    ...(isClear(patch.seats[seat]) ? [moveText(side, patch.seats[seat])] : []),
    ...[...ends].map((row) => moveText(`${possessive(row.name)} score`, row)),
    ...(isClear(patch.drawRate) ? [moveText("the draw rate", patch.drawRate)] : []),
  ];
  const rest = [...unplayedChanges(report), ...metricMoves(report)];
  if (moves.length > 0) return [...moves, ...rest];
  const evidence =
    encounters || report.winRate || seatsMatter(report, request.bands)
      ? `${side}: ${inPoints(patch.seats[seat].change)}`
      : "any score";
  return [`The patch ${patchSummary(differences)}, and has no clear effect on ${evidence}.`, ...rest];
}

export function cupFindings({ knockout }: Report): string[] {
  if (!knockout) return [];
  const [first, second] = knockout.entrants.map(({ name, reaches }) => ({ name, odds: reaches[reaches.length - 1] }));
  const rival = `${first.odds.low > second.odds.high ? "ahead of" : "too close to call against"} ${second.name}`;
  return [
    `${first.name} wins the cup ${withInterval(first.odds)} of the time, ${rival} at ${withInterval(second.odds)}.`,
  ];
}

export function precisionFindings({ precision, request, rounds }: Report): string[] {
  if (!precision || precision.met || request.precision === undefined) return [];
  const shortfall = precision.halfWidth / request.precision;
  const needed = Number((rounds * shortfall * shortfall * 1.05).toPrecision(2));
  return [
    `After ${pluralize(rounds, "round")}, scores are known to ±${Number(precision.halfWidth.toPrecision(2))}, not yet to ±${request.precision}. That takes about ${formatNumber(Math.ceil(needed))} rounds.`,
  ];
}

const MAX_STATS = 6;
const MAX_LEADING = 3;
/** A weight whose interval is this share of it, or less, is known well enough to give an exchange rate. */
const MAX_DOUBT = 0.5;

/** A step is coarse if it moves the score by this much, or is worth this many times the median step. */
const COARSE = { score: 0.25, times: 5 } as const;

function labelOf({ fields }: Game, name: string): string {
  return (fields.options[name] ?? fields.player[name])?.label ?? spacedOut(name);
}

export function weightFindings(game: Game, { weights: all, measure, request }: Report): string[] {
  if (!all) return [];
  const judgedBy = all.some(({ value }) => value) ? measure : undefined;
  const weights = all.filter(({ value }) => value || !judgedBy);
  const worthOf = ({ value, score }: Weight): Interval => (value ? gainOf(value, judgedBy) : score);
  function doubtOf(weight: Weight): number {
    const { estimate, low, high } = worthOf(weight);
    return (high - low) / 2 / Math.abs(estimate);
  }
  const stepOf = ({ stat, step }: Weight): string => `${formatNumber(step)} ${labelOf(game, stat)}`;
  const known = weights.filter((weight) => doubtOf(weight) <= MAX_DOUBT);
  // The currency is the helpful stat that is measured best, among those fine enough to give change in.
  const helpful = known.filter((weight) => worthOf(weight).estimate > 0);
  const usual = -median(helpful.map((weight) => -worthOf(weight).estimate));
  const isCoarse = (weight: Weight): number =>
    Number(Math.abs(weight.score.estimate) > COARSE.score || worthOf(weight).estimate > COARSE.times * usual);
  const [base] = helpful.sort((a, b) => isCoarse(a) - isCoarse(b) || doubtOf(a) - doubtOf(b));
  const rates = known
    .filter((weight) => base && weight !== base)
    .map((weight) => {
      const rate = Number(((worthOf(weight).estimate / worthOf(base).estimate) * base.step).toPrecision(2));
      return `${stepOf(weight)} is worth ${formatNumber(rate)} ${labelOf(game, base.stat)}`;
    });
  const [leading, later] = [rates.slice(0, MAX_LEADING), rates.slice(MAX_LEADING)];
  const lead = base ?? known[0];
  const vague = weights.filter((weight) => !known.includes(weight));
  const idle = vague.filter((weight) => worthOf(weight).estimate === 0);
  const slight = vague.filter((weight) => !idle.includes(weight));
  const label = judgedBy ? measureLabel(judgedBy) : "the score";
  const why = judgedBy && !request.measure ? "The score can hardly move, so stats are judged by the margin. " : "";
  const findings = said(
    leading.length > 0 && `Exchange rates${judgedBy && !why ? `, by ${label}` : ""}: ${formatList(leading)}.`,
    lead &&
      `${stepOf(lead)} moves ${judgedBy ? label : "a player's score"} by ${changeText(lead.value ?? lead.score, judgedBy ?? { isShare: true })}.`,
    later.length > 0 && `Lesser stats: ${firstFew(later, MAX_STATS)}.`,
    slight.length > 0 && `Too slight to price in these rounds: ${firstFew(slight.map(stepOf), MAX_STATS)}.`,
    idle.length > 0 && `No effect on ${label} was seen from ${firstFew(idle.map(stepOf), MAX_STATS)}.`,
  );
  return findings.map((finding, at) => (at === 0 ? why + finding : finding));
}

export function sweepFindings(game: Game, report: Report): string[] {
  const { sweep, encounters, length } = report;
  if (!sweep || sweep.points.length < 2) return [];
  const { points } = sweep;
  const label = sweptName(sweep, labelOf(game, sweep.field));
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
  const [{ standings }] = points;
  const entrants = (standings.length > 1 || encounters ? standings : []).flatMap(({ name }, entrant) =>
    movement(`${possessive(name)} score`, (point) => point.standings[entrant].score, percent),
  );
  const seat = encounters
    ? []
    : movement(`${possessive(sideTitle(report, 0))} score`, (point) => point.seats[0].score, percent);
  const draws = movement("The draw rate", ({ drawRate }) => drawRate, percent);
  const scores = [...entrants, ...seat, ...draws].filter(({ size }) => size > SLIGHT).sort((a, b) => b.size - a.size);
  const lasting = (mean: number): string => `${roughly(mean)} ${length.unit}`;
  const lengths = movement("The mean length", (point) => point.length, lasting);

  const unfairness = (point: SweepPoint): number =>
    Math.max(
      ...[...point.seats, ...point.standings].map(({ score }) =>
        Math.abs(score.estimate - fairScore({ ...report, seats: point.seats })),
      ),
    );
  const fairest = points.reduce((best, point) => (unfairness(point) < unfairness(best) ? point : best));
  const isUneven =
    !encounters && !report.winRate && points.some((point) => unfairness(point) > unfairness(fairest) + SLIGHT);
  const gap = (100 * unfairness(fairest)).toFixed(1);
  const isForAll = !sweep.list && !Object.hasOwn(game.fields.options, sweep.field) && standings.length > 1;
  const [lead, second] = scores.length > 0 ? scores.map(({ text }) => text) : [`No score clearly moves with ${label}.`];
  const [reach, ...otherReaches] = reachFindings(report, label);
  return said(
    reach,
    isForAll ? `The sweep sets ${label} for every entrant at once. ${lead}` : lead,
    second,
    ...otherReaches,
    isUneven && `The most even is ${at(fairest)}, where the furthest score is ${gap} percentage points from fair.`,
    ...lengths.map(({ text }) => text),
  );
}
