import { html, nothing } from "lit";
import type { SeatRow } from "../../../domain/engine/result.ts";
import type { Suggestion } from "../../../domain/lab/result.ts";
import { bestSeat } from "../../../domain/lab/verdict.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { type Section, section } from "../section.ts";
import { foldedTable, formColumns, intervalColumns } from "../table.ts";
import { SHARE } from "../units.ts";

const label = ({ seat }: SeatRow): string => `Seat ${seat}`;

export const seats: Section = ({ seats: rows, request, suggestions = [] }, medium) => {
  const line = { at: 1 / rows.length, label: "fair" };
  const band = request.bands?.seatScore;
  const favoured = bestSeat({ seats: rows });
  const remedy = ({ about }: Suggestion): string => about.charAt(0).toUpperCase() + about.slice(1);
  return section("Seat advantage", "Does it matter where you sit?", [
    intervalChart({
      measure: "Score by seat. A win scores 100%, and a draw is shared.",
      unit: SHARE,
      line,
      reach: 0.1,
      band,
      bandOf: rows.length === 2 ? "seat 0" : undefined,
      rows: rows.map((row) => ({ label: label(row), interval: row.score })),
    }),
    foldedTable(medium, "seats", [{ title: "Seat", cell: label }, ...formColumns(rows)], rows),
    suggestions.length === 0
      ? nothing
      : html`<h4>Tested remedies</h4>
          ${intervalChart({
            measure: `What seat ${favoured.seat} scores with each change to the rules.`,
            unit: SHARE,
            line,
            reach: Math.max(0.1, favoured.score.high - line.at),
            rows: suggestions.map((each) => ({ label: remedy(each), interval: each.score })),
          })}
          ${foldedTable(
            medium,
            "remedies",
            [{ title: "Change", cell: remedy }, ...intervalColumns<Suggestion>("Score", SHARE, ({ score }) => score)],
            suggestions,
          )}`,
  ]);
};
