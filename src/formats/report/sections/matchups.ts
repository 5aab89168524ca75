/** Who beats whom: in a round robin and in a cup. */

import { html, nothing, type TemplateResult } from "lit";
import type { Interval } from "../../../domain/core/statistics/rounding.ts";
import { pluralize } from "../../../domain/core/text.ts";
import { sumOf } from "../../../domain/core/work.ts";
import type { Matchup } from "../../../domain/engine/result.ts";
import type { Balance } from "../../../domain/lab/result.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { barChart, shareBar } from "../charts/bar-chart.ts";
import { type Grid, heatMap, MAX_WRITTEN } from "../charts/heat-map.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { foldedTable, htmlTable, type RenderTarget, type Section, scrolling, section } from "../layout.ts";
import { matchupsTable } from "../tables/figures.ts";
import { bracketTable, stageTitle } from "../tables/lab.ts";
import { figure, SHARE } from "../units.ts";
import { entrantNames } from "../wording.ts";

function opposite({ estimate, low, high }: Interval): Interval {
  return { estimate: 1 - estimate, low: 1 - high, high: 1 - low };
}

function turned(matchup: Matchup): Matchup {
  const { entrants, wins, losses, score } = matchup;
  return { ...matchup, entrants: [entrants[1], entrants[0]], wins: losses, losses: wins, score: opposite(score) };
}

function gridOf({ standings, matchups }: PlayedTournament, names: readonly string[]): Grid {
  const rank = new Map(standings.map(({ entrant }, place) => [entrant, place]));
  const scores = standings.map(() => standings.map((): Interval | undefined => undefined));
  for (const { entrants, score } of matchups) {
    const [row, column] = entrants.map((entrant) => rank.get(entrant) ?? 0);
    scores[row][column] = score;
    scores[column][row] = opposite(score);
  }
  return { names: standings.map(({ entrant }) => names[entrant]), scores };
}

const bestFirst = (rows: readonly Matchup[]): Matchup[] => rows.toSorted((a, b) => b.score.estimate - a.score.estimate);

/** 256 entrants make 32,640 pairs, so a large field is read one entrant at a time. */
function byEntrant(result: PlayedTournament, names: readonly string[], target: RenderTarget): TemplateResult {
  const { standings, matchups } = result;
  const options = standings.map(({ entrant }, place) => `${place + 1}. ${names[entrant]}`);
  return target.choice("Matchups of", options, (place) => {
    const { entrant } = standings[place];
    const own = matchups.filter(({ entrants }) => entrants.includes(entrant));
    const rows = bestFirst(own.map((matchup) => (matchup.entrants[0] === entrant ? matchup : turned(matchup))));
    return html`${intervalChart({
      measure: `The score of ${names[entrant]} against each opponent.`,
      line: { at: 0.5, label: "even" },
      rows: rows.map(({ entrants, score }) => ({ label: names[entrants[1]], interval: score })),
    })}${htmlTable(matchupsTable(result, rows))}`;
  });
}

const MAX_MIXED = 8;

function strategy({ cycles = [], equilibrium = [] }: PlayedTournament, names: readonly string[]): TemplateResult {
  const shares = equilibrium.map(({ entrant, share }): [string, number] => [names[entrant], share]);
  const rest = shares.splice(MAX_MIXED);
  if (rest.length > 0) shares.push([pluralize(rest.length, "other"), sumOf(rest, ([, share]) => share)]);
  const ring = (cycle: readonly number[]): TemplateResult =>
    html`<li>${[...cycle, cycle[0]].map((entrant) => names[entrant]).join(" beats ")}</li>`;
  return html`${cycles.length > 0 ? html`<h4>Cycles</h4><ul class="cycles">${cycles.map(ring)}</ul>` : nothing}
  ${
    shares.length > 1
      ? html`<h4>Equilibrium</h4>${barChart("How often to field each entrant, so that no choice beats you.", shares)}`
      : nothing
  }`;
}

export const matchups: Section = (result, target) => {
  if (result.matchups.length < 2) return nothing;
  const names = entrantNames(result);
  const winnerFirst = (matchup: Matchup): Matchup => (matchup.score.estimate < 0.5 ? turned(matchup) : matchup);
  return section("Matchups", "Who beats whom?", [
    heatMap(gridOf(result, names)),
    strategy(result, names),
    target.fold("Table of matchups", () =>
      names.length <= MAX_WRITTEN
        ? htmlTable(matchupsTable(result, bestFirst(result.matchups.map(winnerFirst))))
        : byEntrant(result, names, target),
    ),
  ]);
};

type Row = NonNullable<Balance["knockout"]>["entrants"][number];

const FAVOURITES = 8;

export const bracket: Section = (result, target) => {
  if (!result.knockout) return nothing;
  const { stages, entrants } = result.knockout;
  const names = entrantNames(result);
  const titles = stages.map(stageTitle);
  const path = ({ entrant, reaches }: Row) =>
    html`<tr><th scope="row">${names[entrant]}</th>${reaches.map(
      ({ estimate }) => html`<td>${figure(estimate, SHARE)}${shareBar(estimate)}</td>`,
    )}</tr>`;
  const paths = html`<table class="figures paths">
    <thead><tr><th scope="col">Reaches</th>${titles.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${entrants.slice(0, FAVOURITES).map(path)}</tbody>
  </table>`;
  return section("Bracket odds", "Who wins the cup?", [
    intervalChart({
      measure: "The odds of winning the whole bracket, seeded in entry order.",
      line: { at: 1 / entrants.length, label: "equal odds" },
      reach: 0.05,
      rows: entrants.map(({ entrant, reaches }) => ({
        label: names[entrant],
        note: `seed ${entrant + 1}`,
        interval: reaches[stages.length - 1],
      })),
    }),
    stages.length > 1 ? scrolling("The favourites' odds of reaching each stage", paths) : nothing,
    foldedTable(target, bracketTable(result)),
  ]);
};
