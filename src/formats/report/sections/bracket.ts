import { html, nothing } from "lit";
import type { Balance } from "../../../domain/lab/result.ts";
import { shareBar } from "../charts/bar-chart.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { foldedTable, scrolling } from "../html-table.ts";
import { type Section, section } from "../section.ts";
import { bracketTable, stageTitle } from "../tables/lab.ts";
import { figure, SHARE } from "../units.ts";
import { entrantNames } from "../wording.ts";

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
      unit: SHARE,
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
