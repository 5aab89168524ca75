import { html, nothing } from "lit";
import type { Balance } from "../../../domain/lab/result.ts";
import { shareBar } from "../charts/bar-chart.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { entrantNames, type Section, section } from "../section.ts";
import { foldedTable, intervalColumns, scrolling } from "../table.ts";
import { figure, SHARE } from "../units.ts";

type Row = NonNullable<Balance["knockout"]>["entrants"][number];

const FAVOURITES = 8;
const STAGES: Record<number, string> = { 1: "Cup", 2: "Final", 4: "Semi-final", 8: "Quarter-final" };

export const bracket: Section = (result, medium) => {
  if (!result.knockout) return nothing;
  const { stages, entrants } = result.knockout;
  const names = entrantNames(result);
  const titles = stages.map((places) => STAGES[places] ?? `Last ${places}`);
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
    foldedTable<Row>(
      medium,
      "bracket odds",
      [
        { title: "Entrant", cell: ({ entrant }) => names[entrant] },
        ...titles.flatMap((title, stage) => intervalColumns<Row>(title, SHARE, ({ reaches }) => reaches[stage])),
      ],
      entrants,
    ),
  ]);
};
