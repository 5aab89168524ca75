import { html, nothing } from "lit";
import { barChart, histogram } from "../charts/bar-chart.ts";
import { foldedTable } from "../html-table.ts";
import { type Section, section } from "../section.ts";
import { endingsTable, lengthTable } from "../tables/figures.ts";
import { count, figure, SHARE, span } from "../units.ts";
import { titleOf } from "../wording.ts";

export const endings: Section = (result, target) => {
  const { endings: reasons, battles, length, drawRate } = result;
  const rows = Object.entries(reasons).sort((a, b) => b[1] - a[1]);
  const varies = length.min < length.max;
  const draws = `Draws are ${figure(drawRate.estimate, SHARE)} of battles (${span(drawRate, SHARE, 1)}).`;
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
