import { nothing } from "lit";
import { seatsMatter } from "../../../domain/lab/verdict.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { foldedTable } from "../html-table.ts";
import { type Section, section } from "../section.ts";
import { seatsTable, standingsTable } from "../tables/figures.ts";
import { SHARE } from "../units.ts";
import { botsDiffer, entrantNames, playersOf } from "../wording.ts";

export const standings: Section = (result, target) => {
  if (result.standings.length < 2) return nothing;
  const names = entrantNames(result);
  const players = botsDiffer(result) ? playersOf(result) : undefined;
  const { encounters, request } = result;
  return section("Standings", "Who is strongest?", [
    intervalChart({
      measure: `Score over all opponents${encounters ? "" : " and seats"}.`,
      unit: SHARE,
      line: { at: 1 / result.seats.length, label: encounters ? "even" : "fair" },
      reach: 0.1,
      band: result.request.bands?.playerScore,
      rows: result.standings.map(({ entrant, score }, place) => ({
        label: `${place + 1}. ${names[entrant]}`,
        note: players && `${players[entrant].bot} bot`,
        interval: score,
      })),
    }),
    foldedTable(target, standingsTable(result)),
    encounters || seatsMatter(result, request.bands) ? nothing : foldedTable(target, seatsTable(result)),
  ]);
};
