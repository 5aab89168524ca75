/** A gauntlet: how each entrant fares against each opponent, the curve that the opponents make, and a sweep of both. */

import { html, nothing, type TemplateResult } from "lit";
import { matchingRows } from "../../../domain/core/lists.ts";
import { certainly } from "../../../domain/core/statistics/estimator.ts";
import type { Interval } from "../../../domain/core/statistics/rounding.ts";
import { said } from "../../../domain/core/text.ts";
import type { Encounter } from "../../../domain/engine/result.ts";
import { kinksIn } from "../../../domain/lab/findings/encounters.ts";
import { metricLabel, spacedOut } from "../../../domain/lab/findings/phrases.ts";
import type { Range } from "../../../domain/lab/request.ts";
import { verdictOn } from "../../../domain/lab/verdict.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { scoreCell, shadeKey } from "../charts/heat-map.ts";
import { curveChart, MAX_LINES } from "../charts/plot.ts";
import { foldedTable, htmlTable, type Part, type RenderTarget, type Section, scrolling, section } from "../layout.ts";
import { costsTable, encountersTable } from "../tables/figures.ts";
import { briefly, figure, PLAIN, SHARE, type Unit } from "../units.ts";
import { entrantNames, inWords, metricTitle, metricUnit, opponentNames, sentenceCase } from "../wording.ts";

interface Figures<Each> {
  readonly score?: Each;
  readonly length?: Each;
  readonly metrics: Readonly<Record<string, Each>>;
}

/** By opponent: its own bands, or else the general ones. */
function wantedOf({ request: { opponents = [], bands = {} } }: PlayedTournament): Figures<Range>[] {
  const given = Object.entries(bands.encounters ?? {});
  const byOpponent = new Map(given.map(([key, own]) => [matchingRows(opponents, key)[0], own]));
  return opponents.map(({ incomplete }, opponent) => {
    if (incomplete) return { metrics: {} };
    const { score = bands.encounterScore, length = bands.length, metrics } = byOpponent.get(opponent) ?? {};
    return { score, length, metrics: { ...bands.metrics, ...metrics } };
  });
}

/** Each row is a name and its cells. */
function heatGrid(
  label: string,
  caption: unknown,
  head: readonly string[],
  rows: readonly (readonly [string, unknown])[],
): TemplateResult {
  const table = html`<table class="heat encounters">
    <thead><tr>${head.map((name) => html`<th scope="col"><bdi>${name}</bdi></th>`)}</tr></thead>
    <tbody>${rows.map(([name, cells]) => html`<tr><th scope="row"><bdi>${name}</bdi></th>${cells}</tr>`)}</tbody>
  </table>`;
  return html`<figure part="chart"><figcaption>${caption}</figcaption>${scrolling(label, table)}${shadeKey()}</figure>`;
}

/** A larger gauntlet is read one entrant at a time. */
const MAX_CELLS = 600;

/** The side with more names runs down the page. */
function encounterGrid(result: PlayedTournament, encounters: readonly Encounter[]): TemplateResult {
  const { length, metrics = {} } = result;
  const [entrants, opponents] = [entrantNames(result), opponentNames(result)];
  const isTurned = opponents.length > entrants.length;
  const [down, across] = isTurned ? [opponents, entrants] : [entrants, opponents];
  const shown = Object.keys(metrics).find((name) => !metrics[name].isShare);
  const wanted = wantedOf(result);

  function cell(row: number, column: number): TemplateResult {
    const [entrant, opponent] = isTurned ? [column, row] : [row, column];
    const { score, length: mean, metrics: own } = encounters[entrant * opponents.length + opponent];
    const value = shown === undefined ? null : own[shown];

    const band = wanted[opponent].score;
    const mark = band && verdictOn(score, band) === "outside" ? " ✕" : "";
    const under = said(
      length.max > 0 && figure(mean, PLAIN),
      value !== null &&
        (Math.abs(value.estimate) < 10 ? briefly(value.estimate, PLAIN) : figure(value.estimate, PLAIN, 0)),
    );
    const content = html`${figure(score.estimate, SHARE, 0)}${mark} <small>${under.join(" · ")}</small>`;
    return scoreCell(`${entrants[entrant]} against ${opponents[opponent]}`, score, content);
  }

  const means = said(length.max > 0 && length.unit, shown && metricLabel(result, shown));
  const marks = wanted.some(({ score }) => score) ? " ✕ marks a score outside its band." : "";
  const caption = `The entrant's score${means.length > 0 ? `, and under it the mean ${means.join(" and ")}` : ""}.${marks}`;
  const rows = down.map((name, row) => [name, across.map((_, column) => cell(row, column))] as const);
  return heatGrid("Grid of encounters", caption, [isTurned ? "Opponent" : "Entrant", ...across], rows);
}

export const encounters: Section = (result, target) => {
  const rows = result.encounters;
  if (!rows) return nothing;
  const rowsOf = (entrant: number): Encounter[] => rows.filter((row) => row.entrant === entrant);
  const own = (entrant: number): Part => htmlTable(encountersTable(result, rowsOf(entrant)));
  return section(
    "Encounters",
    "How does each entrant fare against each opponent?",
    rows.length > MAX_CELLS
      ? target.choice("Encounters of", entrantNames(result), own)
      : [
          encounterGrid(result, rows),
          foldedTable(target, encountersTable(result)),
          foldedTable(target, costsTable(result)),
        ],
  );
};

/** Fewer opponents make no curve. */
const MIN_STEPS = 3;

/** The encounters in the opponents' order: the score, the length, and what was left or has a band. */
export const curve: Section = (result, target) => {
  const { encounters = [], length, metrics = {}, request } = result;
  const [entrants, opponents, wanted] = [entrantNames(result), opponentNames(result), wantedOf(result)];
  if (opponents.length < MIN_STEPS) return nothing;
  const kinks = new Map(kinksIn(result).map(({ kind, step }) => [step.opponent, kind]));
  const steps = opponents.map((name, at) => ({ name, mark: kinks.get(at), at: request.opponents?.[at].playersAt }));
  const left = Object.keys(metrics).find((name) => !metrics[name].isShare);
  const shown = Object.keys(metrics).filter(
    (name) => name === left || wanted.some((own) => Object.hasOwn(own.metrics, name)),
  );

  const key = steps.map(
    ({ name, mark, at }) =>
      html`<li><bdi>${name}</bdi>${at ? html` <small>${inWords(at)}</small>` : nothing}${mark ? html` <strong>${mark}</strong>` : nothing}</li>`,
  );
  const remarks = said(
    "The score against each opponent, in their order.",
    request.bands && "Green is each one's band, where it has one.",
    kinks.size > 0 && "Dashes frame a spike or a lull.",
  );

  function charts(drawn: readonly number[]): TemplateResult {
    /** An encounter and its bands name their figures alike, so `of` reads either. */
    function chart(
      caption: string,
      unit: Unit,
      of: <Each>(figures: Figures<Each>) => Each | undefined,
    ): TemplateResult {
      const lines = drawn.map((entrant) => {
        const own = encounters.filter((row) => row.entrant === entrant);
        return {
          name: entrants[entrant],
          points: own.map((row) => of<Interval | null>({ ...row, length: certainly(row.length) }) ?? null),
        };
      });
      const banded = steps.map(({ name, mark }, at) => ({ name, mark, band: of(wanted[at]) }));
      return curveChart({ caption, unit, across: "Opponent" }, banded, lines);
    }
    const lengths =
      length.max > 0 ? chart(`${sentenceCase(length.unit)}, on average.`, PLAIN, (own) => own.length) : nothing;
    const costs = shown.map((name) =>
      chart(`${metricTitle(result, name)}, on average.`, metricUnit(result, name), (own) => own.metrics[name]),
    );
    return html`${chart(remarks.join(" "), SHARE, (own) => own.score)}
      <ol class="steps">${key}</ol>
      <div class="pair">${lengths}${costs}</div>`;
  }

  return section("Difficulty curve", "Does it get harder at the right pace?", [
    entrants.length > MAX_LINES
      ? target.choice("Curve of", entrants, (entrant) => charts([entrant]))
      : charts([...entrants.keys()]),
  ]);
};

/** More entrants than this are read one at a time. */
const MAX_GRIDS = 4;

/** A sweep's values against the opponents, with the first at which each is beaten. */
export function sweepByEncounter(result: PlayedTournament, target: RenderTarget): Part {
  const { field = "", points = [], goal = 0, reaches } = result.sweep ?? {};
  if (!reaches) return nothing;
  const [entrants, opponents] = [entrantNames(result), opponentNames(result)];

  function grid(entrant: number): TemplateResult {
    const rows = opponents.map((name, opponent) => {
      const place = entrant * opponents.length + opponent;
      const cells = points.map(({ value, encounters = [] }) => {
        const { score } = encounters[place];
        return scoreCell(`${name} at ${inWords(value)}`, score, figure(score.estimate, SHARE, 0));
      });
      return [name, html`<td><b>${inWords(reaches?.[place].value)}</b></td>${cells}`] as const;
    });
    const caption = html`The score of <bdi>${entrants[entrant]}</bdi> at each ${spacedOut(field)}. An opponent is beaten at
      the first value where that is clearly at least ${figure(goal, SHARE, 0)}.`;
    const head = ["Opponent", "Beaten at", ...points.map(({ value }) => inWords(value))];
    return heatGrid("Grid of values against encounters", caption, head, rows);
  }
  return entrants.length > MAX_GRIDS
    ? target.choice("Sweep of", entrants, grid)
    : html`${entrants.map((_, entrant) => grid(entrant))}`;
}
