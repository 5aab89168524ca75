/** A gauntlet: each entrant against each opponent. */
import { html, nothing, type TemplateResult } from "lit";
import type { Encounter } from "../../../domain/engine/result.ts";
import { metricLabel } from "../../../domain/lab/findings/phrases.ts";
import { verdictOn } from "../../../domain/lab/verdict.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { shadeKey, shadeOf } from "../charts/heat-map.ts";
import { foldedTable, htmlTable, scrolling } from "../html-table.ts";
import { type Section, section } from "../section.ts";
import { encountersTable } from "../tables/figures.ts";
import { figure, PLAIN, SHARE, span } from "../units.ts";
import { entrantNames, opponentNames } from "../wording.ts";

/** A larger gauntlet is read one entrant at a time. */
const MAX_CELLS = 600;

/** The side with more names runs down the page. */
function grid(result: PlayedTournament, encounters: readonly Encounter[]): TemplateResult {
  const { length, metrics = {}, request } = result;
  const [entrants, opponents] = [entrantNames(result), opponentNames(result)];
  const isTurned = opponents.length > entrants.length;
  const [down, across] = isTurned ? [opponents, entrants] : [entrants, opponents];
  const shown = Object.keys(metrics).find((name) => !metrics[name].isShare);
  const band = request.bands?.encounterScore;

  function cell(row: number, column: number): TemplateResult {
    const [entrant, opponent] = isTurned ? [column, row] : [row, column];
    const { score, length: mean, metrics: own } = encounters[entrant * opponents.length + opponent];
    const value = shown === undefined ? null : own[shown];
    const title = `${entrants[entrant]} against ${opponents[opponent]}: ${figure(score.estimate, SHARE)} (${span(score, SHARE, 1)})`;
    const mark = band && verdictOn(score, band) === "outside" ? " ✕" : "";
    const under = [
      ...(length.max > 0 ? [figure(mean, PLAIN)] : []),
      ...(value ? [figure(value.estimate, PLAIN, Math.abs(value.estimate) < 10 ? 1 : 0)] : []),
    ];
    return html`<td class=${shadeOf(score)} title=${title}>${figure(score.estimate, SHARE, 0)}${mark}
      <small>${under.join(" · ")}</small></td>`;
  }

  const means = [
    ...(length.max > 0 ? [length.unit] : []),
    ...(shown === undefined ? [] : [metricLabel(result, shown)]),
  ];
  const table = html`<table class="heat encounters">
    <thead><tr><th scope="col">${isTurned ? "Opponent" : "Entrant"}</th>${across.map((name) => html`<th scope="col"><bdi>${name}</bdi></th>`)}</tr></thead>
    <tbody>${down.map((name, row) => html`<tr><th scope="row"><bdi>${name}</bdi></th>${across.map((_, column) => cell(row, column))}</tr>`)}</tbody>
  </table>`;
  return html`<figure part="chart">
    <figcaption>
      The entrant's score${means.length > 0 ? `, and under it the mean ${means.join(" and ")}` : ""}.
      ${band ? `✕ marks a score outside the band, ${figure(band[0], SHARE)} to ${figure(band[1], SHARE)}.` : ""}
    </figcaption>
    ${scrolling("Grid of encounters", table)}${shadeKey()}
  </figure>`;
}

export const encounters: Section = (result, target) => {
  const rows = result.encounters;
  if (!rows) return nothing;
  const own = (entrant: number) =>
    htmlTable(
      encountersTable(
        result,
        rows.filter((row) => row.entrant === entrant),
      ),
    );
  return section(
    "Encounters",
    "How does each entrant fare against each opponent?",
    rows.length > MAX_CELLS
      ? target.choice("Encounters of", entrantNames(result), own)
      : [grid(result, rows), foldedTable(target, encountersTable(result, rows))],
  );
};
