import { html, nothing } from "lit";
import { formatNumber } from "../../../domain/core/text.ts";
import type { Patch } from "../../../domain/lab/request.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { foldedTable } from "../html-table.ts";
import { type Section, section } from "../section.ts";
import { type PatchRow, patchTable } from "../tables/lab.ts";
import { figure, POINTS, SHARE } from "../units.ts";
import { entrantNames, inWords, titleOf } from "../wording.ts";

const MAX_NAMED = 8;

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

export const patch: Section = (result, target) => {
  const changes = patchTable(result);
  if (!changes) return nothing;
  const names = entrantNames(result);
  const general = changes.rows.filter((row) => row.figure !== "playerScore");
  const entrants = changes.rows
    .filter((row) => row.figure === "playerScore" && names.length > 1)
    .map((row) => ({ ...row, name: names[Number(row.index)] }))
    .sort((a, b) => b.change.estimate - a.change.estimate);
  const chart = (measure: string, rows: readonly PatchRow[]) =>
    intervalChart({
      measure,
      unit: POINTS,
      line: { at: 0, label: "no change" },
      reach: 0.02,
      rows: rows.map(({ name, before, after, change }) => ({
        label: name,
        note: `${figure(before.estimate, SHARE)} → ${figure(after.estimate, SHARE)}`,
        interval: change,
      })),
    });
  return section("Patch", "What did it change?", [
    html`<p class="aside">${contents(result.request.patch ?? {})}</p>`,
    chart("Change in percentage points, on the same deals. The other sections show the patched game.", general),
    chart("Change in each entrant's score.", entrants),
    foldedTable(target, { ...changes, rows: [...general, ...entrants] }),
  ]);
};
