import { nothing } from "lit";
import { intervalChart } from "../charts/interval-chart.ts";
import { entrantNames, type Section, section } from "../section.ts";
import { foldedTable, formColumns } from "../table.ts";
import { SHARE } from "../units.ts";

export const standings: Section = (result, medium) => {
  if (result.standings.length < 2) return nothing;
  const names = entrantNames(result);
  const rows = result.standings.map((row, place) => ({
    ...row,
    label: `${place + 1}. ${names[row.entrant]}`,
    bot: (result.patched ?? result.request).players[row.entrant].bot ?? "",
  }));
  return section("Standings", "Who is strongest?", [
    intervalChart({
      measure: "Score over all opponents and seats.",
      unit: SHARE,
      line: { at: 1 / result.seats.length, label: "fair" },
      reach: 0.1,
      band: result.request.bands?.playerScore,
      rows: rows.map(({ label, bot, score }) => ({ label, note: `${bot} bot`, interval: score })),
    }),
    foldedTable(
      medium,
      "standings",
      [
        { title: "Entrant", cell: ({ label }) => label },
        { title: "Bot", words: true, cell: ({ bot }) => bot },
        ...formColumns(rows),
        { title: "Rating", cell: ({ rating }) => Math.round(rating) },
      ],
      rows,
    ),
  ]);
};
