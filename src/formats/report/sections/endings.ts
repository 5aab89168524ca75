import { html, nothing } from "lit";
import { barChart, histogram } from "../charts/bar-chart.ts";
import { type Section, section } from "../section.ts";
import { table } from "../table.ts";
import { count, figure, SHARE, span } from "../units.ts";
import { titleOf } from "../wording.ts";

export const endings: Section = ({ endings: reasons, battles, length, drawRate }, medium) => {
  const rows = Object.entries(reasons).sort((a, b) => b[1] - a[1]);
  const varies = length.min < length.max;
  const draws = `Draws are ${figure(drawRate.estimate, SHARE)} of battles (${span(drawRate, SHARE, 1)}).`;
  const lengths = () =>
    table(
      "Table of lengths",
      [
        { title: `Length in ${length.unit}`, cell: ({ from, to }) => (from === to ? from : `${from} to ${to}`) },
        { title: "Battles", cell: (bin) => count(bin.battles) },
      ],
      length.histogram,
    );
  return section("Endings", "How do battles end?", [
    html`<div class="pair">
      ${barChart(
        varies ? draws : `${draws} Every battle takes ${count(length.min)} ${length.unit}.`,
        rows.map(([reason, ended]) => [titleOf(reason.replaceAll("-", " ")), ended / battles]),
      )}
      ${varies ? histogram(length) : nothing}
    </div>`,
    medium.fold(
      "Table of endings",
      () =>
        html`${table(
          "Table of endings",
          [
            { title: "Ending", cell: ([reason]) => reason },
            { title: "Battles", cell: ([, ended]) => count(ended) },
          ],
          rows,
        )}${varies ? lengths() : nothing}`,
    ),
  ]);
};
