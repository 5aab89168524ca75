import type { SeatRow } from "../../../domain/tournament/result.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { type Section, section } from "../section.ts";
import { foldedTable, formColumns } from "../table.ts";
import { SHARE } from "../units.ts";

const label = ({ seat }: SeatRow): string => `Seat ${seat}`;

export const seats: Section = ({ seats: rows }, medium) =>
  section("Seat advantage", "Does it matter where you sit?", [
    intervalChart({
      measure: "Score by seat. A win scores 100%, and a draw is shared.",
      unit: SHARE,
      line: { at: 1 / rows.length, label: "fair" },
      reach: 0.1,
      rows: rows.map((row) => ({ label: label(row), interval: row.score })),
    }),
    foldedTable(medium, "seats", [{ title: "Seat", cell: label }, ...formColumns(rows)], rows),
  ]);
