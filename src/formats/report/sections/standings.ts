import { nothing } from "lit";
import { intervalChart } from "../charts/interval-chart.ts";
import { foldedTable } from "../html-table.ts";
import { type Section, section } from "../section.ts";
import { standingsTable } from "../tables/figures.ts";
import { SHARE } from "../units.ts";
import { entrantNames, playersOf } from "../wording.ts";

export const standings: Section = (result, target) => {
  if (result.standings.length < 2) return nothing;
  const names = entrantNames(result);
  return section("Standings", "Who is strongest?", [
    intervalChart({
      measure: "Score over all opponents and seats.",
      unit: SHARE,
      line: { at: 1 / result.seats.length, label: "fair" },
      reach: 0.1,
      band: result.request.bands?.playerScore,
      rows: result.standings.map(({ entrant, score }, place) => ({
        label: `${place + 1}. ${names[entrant]}`,
        note: `${playersOf(result)[entrant].bot} bot`,
        interval: score,
      })),
    }),
    foldedTable(target, standingsTable(result)),
  ]);
};
