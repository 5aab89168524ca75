/** Every entrant against every other, in the order of the standings. */
import { html, svg, type TemplateResult } from "lit";
import type { Interval } from "../../../domain/core/statistics/rounding.ts";
import { scrolling } from "../layout.ts";
import { figure, SHARE, span } from "../units.ts";

/** `scores[row][column]` is the row's score. It is missing where the two never met. */
export interface Grid {
  readonly names: readonly string[];
  readonly scores: readonly (readonly (Interval | undefined)[])[];
}

/** Past this many entrants a cell has no room for its figure. */
export const MAX_WRITTEN = 16;

/** The distances from an even score at which the shade deepens. */
const STEPS = [0.02, 0.1, 0.25];
const SHADES = ["lose3", "lose2", "lose1", "even", "win1", "win2", "win3"];
const KEY = ["0–25", "25–40", "40–48", "48–52", "52–60", "60–75", "75–100"];

function isUnclear({ low, high }: Interval): boolean {
  return low < high && low <= 0.5 && high >= 0.5;
}

/** A lead that chance could explain gets no colour. */
function shadeOf(score: Interval): string {
  const lead = isUnclear(score) ? 0 : score.estimate - 0.5;
  return SHADES[STEPS.length + Math.sign(lead) * STEPS.filter((step) => Math.abs(lead) > step).length];
}

/** `title` says whose score it is. */
export function scoreCell(title: string, score: Interval, content: unknown): TemplateResult {
  const evidence = `${title}: ${figure(score.estimate, SHARE)} (${span(score, SHARE, 1)})`;
  return html`<td class=${shadeOf(score)} title=${evidence}>${content}</td>`;
}

function written({ names, scores }: Grid): TemplateResult {
  const cell = (row: number, column: number): TemplateResult => {
    const score = scores[row][column];
    if (!score) return html`<td></td>`;
    return scoreCell(
      `${names[row]} against ${names[column]}`,
      score,
      `${Math.round(score.estimate * 100)}${isUnclear(score) ? "?" : ""}`,
    );
  };
  return scrolling(
    "Matchup heat map",
    html`<table class="heat">
      <thead><tr>
        <th scope="col">Against</th>
        ${names.map(
          (name, column) => html`<th scope="col" title=${name}>${column + 1}<span class="unseen"> ${name}</span></th>`,
        )}
      </tr></thead>
      <tbody>${names.map(
        (name, row) =>
          html`<tr><th scope="row"><span>${row + 1}</span> <bdi>${name}</bdi></th>${names.map((_, column) => cell(row, column))}</tr>`,
      )}</tbody>
    </table>`,
  );
}

/** One path a shade, with neighbours joined: 256 entrants are seven nodes rather than 65,536. */
function painted({ names, scores }: Grid): TemplateResult {
  const paths = new Map<string | undefined, string>();
  scores.forEach((cells, row) => {
    const shades = cells.map((score) => score && shadeOf(score));
    let start = 0;
    shades.forEach((shade, column) => {
      if (column + 1 < shades.length && shades[column + 1] === shade) return;
      paths.set(shade, `${paths.get(shade) ?? ""}M${start} ${row + 0.5}H${column + 1}`);
      start = column + 1;
    });
  });
  const size = names.length;
  return html`<div class="painted">
    <p><span>↓ 1 <bdi>${names[0]}</bdi></span> <span>against 1 to ${size} →</span></p>
    <svg viewBox="0 0 ${size} ${size}" role="img" aria-label="Matchup heat map of ${size} entrants. Its table follows.">
      ${SHADES.map((shade) => svg`<path class=${shade} d=${paths.get(shade) ?? ""}/>`)}
    </svg>
    <p><span>↑ ${size} <bdi>${names[size - 1]}</bdi></span></p>
  </div>`;
}

export function shadeKey(): TemplateResult {
  return html`<ul class="key" aria-hidden="true">${SHADES.map((shade, step) => html`<li><i class=${shade}></i>${KEY[step]}</li>`)}</ul>`;
}

export function heatMap(grid: Grid): TemplateResult {
  const small = grid.names.length <= MAX_WRITTEN;
  const unclear = grid.scores.some((cells) => cells.some((score) => score && isUnclear(score)));
  return html`<figure part="chart">
    <figcaption>
      Each row's score against each column, in percent, best entrant first.
      ${unclear ? `A lead that chance could explain is grey${small ? " and marked “?”" : ""}.` : ""}
    </figcaption>
    ${small ? written(grid) : painted(grid)}
    ${shadeKey()}
  </figure>`;
}
