/** The sections on the figures that every tournament has. */

import { html, nothing } from "lit";
import { formatNumber } from "../../../domain/core/text.ts";
import { fairScore, sideName, sideRows, sideTitle } from "../../../domain/lab/sides.ts";
import { bestSeat, seatsMatter } from "../../../domain/lab/verdict.ts";
import { exampleRequest } from "../../../domain/replay.ts";
import { barChart, histogram } from "../charts/bar-chart.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { foldedTable, type Replay, type Section, section } from "../layout.ts";
import {
  endingsTable,
  lengthTable,
  metricsTable,
  seatsTable,
  standingsTable,
  teamsTable,
  winRateTable,
} from "../tables/figures.ts";
import { suggestionsTable } from "../tables/lab.ts";
import { count, figure, SHARE, span } from "../units.ts";
import {
  botsDiffer,
  entrantNames,
  isBuilds,
  isTuning,
  metricTitle,
  playersOf,
  type Reported,
  sentenceCase,
  titleOf,
} from "../wording.ts";
import { buildReplays } from "./builds.ts";

export const difficulty: Section = (result, target) => {
  if (!result.winRate) return nothing;
  return section("Difficulty", "How often is the game won?", [
    intervalChart({
      measure: "The share of battles that the table wins.",
      line: { at: 0.5, label: "half" },
      reach: 0.5,
      band: result.request.bands?.seatScore,
      rows: [{ label: "Win rate", interval: result.winRate }],
    }),
    foldedTable(target, winRateTable(result)),
  ]);
};

export const seats: Section = (result, target) => {
  const { request, suggestions = [] } = result;
  const rows = sideRows(result, result.seats);
  if (!seatsMatter(result, request.bands)) return nothing;
  const line = { at: fairScore(result), label: "fair" };
  const band = request.bands?.seatScore;
  const favoured = bestSeat({ seats: rows });
  return section(result.teams ? "Teams" : "Seat advantage", "Does it matter where you sit?", [
    intervalChart({
      measure: `Score by ${result.teams ? "team" : "seat"}. A win scores 100%, and a draw is shared.`,
      line,
      band,
      bandOf: rows.length === 2 ? sideName(result, rows[0].seat) : undefined,
      rows: rows.map((row) => ({ label: sideTitle(result, row.seat), interval: row.score })),
    }),
    foldedTable(target, teamsTable(result) ?? seatsTable(result)),
    suggestions.length === 0
      ? nothing
      : html`<h4>Tested remedies</h4>
          ${intervalChart({
            measure: `What seat ${favoured.seat} scores with each change to the rules.`,
            line,
            reach: Math.max(0.1, favoured.score.high - line.at),
            rows: suggestions.map((each) => ({ label: sentenceCase(each.about), interval: each.score })),
          })}
          ${foldedTable(target, suggestionsTable(result))}`,
  ]);
};

export const standings: Section = (result, target) => {
  if (result.standings.length < 2) return nothing;
  const names = entrantNames(result);
  const players = botsDiffer(result) ? playersOf(result) : undefined;
  const { encounters, request } = result;
  return section("Standings", "Who is strongest?", [
    intervalChart({
      measure: `Score over all opponents${encounters ? "" : " and seats"}.`,
      line: { at: fairScore(result), label: encounters ? "even" : result.winRate ? "win rate" : "fair" },
      band: result.request.bands?.playerScore,
      rows: result.standings.map(({ entrant, score }, place) => ({
        label: `${place + 1}. ${names[entrant]}`,
        note: players && `${players[entrant].bot} bot`,
        interval: score,
      })),
    }),
    foldedTable(target, standingsTable(result)),
    encounters || result.winRate || seatsMatter(result, request.bands)
      ? nothing
      : foldedTable(target, seatsTable(result)),
  ]);
};

export const endings: Section = (result, target) => {
  const { endings: reasons, battles, length, drawRate } = result;
  const rows = Object.entries(reasons).sort((a, b) => b[1] - a[1]);
  const varies = length.min < length.max;
  const draws = result.winRate
    ? "Battles by their ending."
    : `Draws are ${figure(drawRate.estimate, SHARE)} of battles (${span(drawRate, SHARE, 1)}).`;
  return section("Endings", "How do battles end?", [
    html`<div class="pair">
      ${barChart(
        varies || length.max === 0 ? draws : `${draws} Every battle takes ${count(length.min)} ${length.unit}.`,
        rows.map(([reason, ended]) => [titleOf(reason), ended / battles]),
      )}
      ${varies ? histogram(length) : nothing}
    </div>`,
    foldedTable(target, endingsTable(result)),
    varies ? foldedTable(target, lengthTable(result)) : nothing,
  ]);
};

/** The table has the rest. */
const MAX_CHARTS = 6;

/** Each metric is drawn by entrant where there are several, or else by seat, or else as one figure. */
export const metrics: Section = (result, target) => {
  const described = metricsTable(result);
  if (!described) return nothing;
  const charts = Object.keys(result.metrics ?? {}).flatMap((metric) => {
    const [overall, entrants, seats] = ["all", "entrant", "seat"].map((kind) =>
      described.rows.filter((row) => row.metric === metric && row.kind === kind),
    );
    const rows = [entrants.sort((a, b) => b.mean.estimate - a.mean.estimate), seats, overall].find(
      ({ length }) => length > 0,
    );
    const band = result.request.bands?.metrics?.[metric];
    if (!rows || (!band && rows.every(({ mean }) => mean.estimate === 0))) return [];
    const [{ unit, mean }] = overall;
    return intervalChart({
      measure: `${metricTitle(result, metric)}, on average.`,
      unit,
      line: { at: mean.estimate, label: result.encounters ? "players" : "overall" },
      reach: Math.abs(mean.estimate) / 5 || 1 / unit.factor,
      band,
      rows: rows.map((row) => ({ label: row.name, interval: row.mean })),
    });
  });
  return section("Metrics", "What else does the game count?", [
    charts.slice(0, MAX_CHARTS),
    foldedTable(target, described),
  ]);
};

/** A tuning has none. */
export function replaysOf(result: Reported): Replay[] {
  if (isTuning(result)) return [];
  if (isBuilds(result)) return buildReplays(result);
  const { request, examples = [] } = result;
  return examples.map(({ about, round, seating }) => {
    const battle = exampleRequest(request, { round, seating });
    const detail = `${[...battle.players, ...(battle.opponents ?? [])].map(({ name }) => name).join(" v ")}, round ${formatNumber(round)}`;
    return { about, detail, request: battle };
  });
}

export const examples: Section = (result, target) =>
  result.examples.length === 0
    ? nothing
    : section("Examples", "What does it look like?", target.replays(replaysOf(result)));
