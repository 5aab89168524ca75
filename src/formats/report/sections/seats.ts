import { html, nothing } from "lit";
import { bestSeat, seatsMatter } from "../../../domain/lab/verdict.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { foldedTable } from "../html-table.ts";
import { type Section, section } from "../section.ts";
import { seatsTable } from "../tables/figures.ts";
import { suggestionsTable } from "../tables/lab.ts";
import { SHARE } from "../units.ts";
import { sentenceCase } from "../wording.ts";

export const seats: Section = (result, target) => {
  const { seats: rows, request, suggestions = [] } = result;
  if (!seatsMatter(result, request.bands)) return nothing;
  const line = { at: 1 / rows.length, label: "fair" };
  const band = request.bands?.seatScore;
  const favoured = bestSeat({ seats: rows });
  return section("Seat advantage", "Does it matter where you sit?", [
    intervalChart({
      measure: "Score by seat. A win scores 100%, and a draw is shared.",
      unit: SHARE,
      line,
      reach: 0.1,
      band,
      bandOf: rows.length === 2 ? "seat 0" : undefined,
      rows: rows.map((row) => ({ label: `Seat ${row.seat}`, interval: row.score })),
    }),
    foldedTable(target, seatsTable(result)),
    suggestions.length === 0
      ? nothing
      : html`<h4>Tested remedies</h4>
          ${intervalChart({
            measure: `What seat ${favoured.seat} scores with each change to the rules.`,
            unit: SHARE,
            line,
            reach: Math.max(0.1, favoured.score.high - line.at),
            rows: suggestions.map((each) => ({ label: sentenceCase(each.about), interval: each.score })),
          })}
          ${foldedTable(target, suggestionsTable(result))}`,
  ]);
};
