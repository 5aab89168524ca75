/** What the stats are worth, and what a sweep of one of them does. */

import { html, nothing } from "lit";
import { sweptName } from "../../../domain/lab/findings/phrases.ts";
import { fairScore } from "../../../domain/lab/sides.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { changeChart } from "../charts/interval-chart.ts";
import { lineChart, MAX_LINES } from "../charts/plot.ts";
import { foldedTable, type Part, type Section, section } from "../layout.ts";
import { type Series, seriesOf, stepOf, sweepTable, weightsTable, weightUnit } from "../tables/questions.ts";
import { titleOf } from "../wording.ts";
import { sweepByEncounter } from "./encounters.ts";

export const weights: Section = (result, target) => {
  if (!result.weights) return nothing;
  const { unit, words } = weightUnit(result);
  const rows = result.weights.map((weight) => ({ label: stepOf(weight), interval: weight.value ?? weight.score }));
  return section("Stat weights", "What is a step of each stat worth?", [
    changeChart("nothing", `What one step adds to ${words}, on the same rolls.`, rows, { unit, reach: 0.01 }),
    foldedTable(target, weightsTable(result)),
  ]);
};

const SCORES = ["playerScore", "seatScore"];

function rangeOf({ points }: Series): number {
  const estimates = points.flatMap((point) => point?.estimate ?? []);
  return estimates.length > 0 ? Math.max(...estimates) - Math.min(...estimates) : 0;
}

function clearlyMoves({ points }: Series): boolean {
  return points.some((one) => points.some((other) => one && other && one.low > other.high));
}

/** Of many lines, those that move most. */
function chartOf(result: PlayedTournament, all: readonly Series[]): Part {
  const { request, encounters, winRate, metrics = {} } = result;
  const [{ figure, index, name, unit }] = all;
  const { sweep = { field: "", values: [] }, bands } = request;
  const moving = all.toSorted((a, b) => rangeOf(b) - rangeOf(a)).slice(0, MAX_LINES);
  const isScore = SCORES.includes(figure);
  const subject = isScore ? `Score by ${figure === "seatScore" ? "seat" : "entrant"}` : name;
  const selection = all.length > MAX_LINES ? `, for the ${MAX_LINES} that move most` : "";
  const frame = {
    caption: `${all.length === 1 && isScore ? `${name}'s score` : subject}${selection}.`,
    unit,
    across: sweptName(sweep, titleOf(sweep.field)),
    line: isScore && !encounters && !winRate ? fairScore(result) : undefined,
    band: figure === "metrics" ? bands?.metrics?.[Object.keys(metrics)[Number(index)]] : bands?.[figure],
  };
  const drawn = all.filter((series) => moving.includes(series));
  return lineChart(frame, sweep.values, drawn);
}

export const sweep: Section = (result, target) => {
  if (!result.sweep) return nothing;
  const series = seriesOf(result);
  const kinds = SCORES.map((kind) => series.filter(({ figure }) => figure === kind));
  // Scores that never move are drawn only where none does. Any other figure gets a chart of its own if it moves.
  const moving = kinds.filter((lines) => lines.some(clearlyMoves));
  const scores = moving.length > 0 ? moving : kinds;
  const others = series.filter((each) => !SCORES.includes(each.figure) && clearlyMoves(each)).map((each) => [each]);
  const [first, ...rest] = [...scores, ...others]
    .filter(({ length }) => length > 0)
    .map((lines) => chartOf(result, lines));
  const { request } = result;
  const { field, list } = result.sweep;
  const isForAll = !list && request.players.length > 1 && Object.hasOwn(request.players[0], field);
  return section("Sweep", `What changes with ${sweptName(result.sweep, titleOf(result.sweep.field).toLowerCase())}?`, [
    html`<p class="aside">Every value played the same deals${isForAll ? ", and was set for every entrant at once" : ""}. The shading around a line is its 95% interval.</p>`,
    sweepByEncounter(result, target),
    first,
    html`<div class="pair">${rest}</div>`,
    foldedTable(target, sweepTable(result)),
  ]);
};
