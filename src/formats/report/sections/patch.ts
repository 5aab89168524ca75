import { html, nothing } from "lit";
import { formatNumber } from "../../../domain/core/text.ts";
import type { Patch } from "../../../domain/lab/request.ts";
import type { Change } from "../../../domain/lab/result.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { entrantNames, type Section, section } from "../section.ts";
import { foldedTable, intervalColumns } from "../table.ts";
import { figure, POINTS, SHARE } from "../units.ts";
import { inWords, titleOf } from "../wording.ts";

const MAX_NAMED = 8;

type Row = Change & { readonly label: string };

function contents({ edit = {}, ban = [], add = [], players = {}, config = {} }: Patch): string {
  const changes = [
    ...[...Object.entries(edit), ...Object.entries(players)].map(
      ([name, fields]) =>
        `${name}: ${Object.entries(fields)
          .map(([field, value]) => `${field} ${inWords(value)}`)
          .join(", ")}`,
    ),
    ...ban.map((name) => `${name}: banned`),
    ...add.map(({ name }) => `${name}: added`),
    ...Object.entries(config).map(([option, value]) => `${titleOf(option)}: ${inWords(value)}`),
  ];
  const more = changes.length > MAX_NAMED ? [`${formatNumber(changes.length - MAX_NAMED)} more`] : [];
  return [...changes.slice(0, MAX_NAMED), ...more].join(" · ") || "The patch is empty.";
}

export const patch: Section = (result, medium) => {
  if (!result.patch) return nothing;
  const names = entrantNames(result);
  const table: Row[] = [
    ...result.patch.seats.map((row) => ({ ...row, label: `Seat ${row.seat}` })),
    { ...result.patch.drawRate, label: "Draws" },
  ];
  const entrants: Row[] = (names.length > 1 ? result.patch.standings : [])
    .map((row) => ({ ...row, label: names[row.entrant] }))
    .sort((a, b) => b.change.estimate - a.change.estimate);
  const chart = (measure: string, rows: readonly Row[]) =>
    intervalChart({
      measure,
      unit: POINTS,
      line: { at: 0, label: "no change" },
      reach: 0.02,
      rows: rows.map(({ label, before, after, change }) => ({
        label,
        note: `${figure(before.estimate, SHARE)} → ${figure(after.estimate, SHARE)}`,
        interval: change,
      })),
    });
  return section("Patch", "What did it change?", [
    html`<p class="aside">${contents(result.request.patch ?? {})}</p>`,
    chart("Change in percentage points, on the same deals. The other sections show the patched game.", table),
    chart("Change in each entrant's score.", entrants),
    foldedTable(
      medium,
      "patch differences",
      [
        { title: "Of", cell: ({ label }) => label },
        { title: "Before", cell: ({ before }) => figure(before.estimate, SHARE, 2) },
        { title: "After", cell: ({ after }) => figure(after.estimate, SHARE, 2) },
        ...intervalColumns<Row>("Change", POINTS, ({ change }) => change),
      ],
      [...table, ...entrants],
    ),
  ]);
};
