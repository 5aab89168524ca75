import { nothing } from "lit";
import { intervalChart } from "../charts/interval-chart.ts";
import { foldedTable } from "../html-table.ts";
import { type Section, section } from "../section.ts";
import { metricsTable } from "../tables/figures.ts";

/** The table has the rest. */
const MAX_CHARTS = 6;

/** Each metric is drawn by entrant where there are several, or else by seat, or else as one figure. */
export const metrics: Section = (result, target) => {
  const described = metricsTable(result);
  if (!described) return nothing;
  const charts = Object.keys(result.metrics ?? {}).flatMap((metric) => {
    const [overall, entrants, seats] = ["all", "entrant", "seat"].map((kind) =>
      described.rows.filter((row) => row.metric === metric && row.kind === kind),
    );
    const rows = [entrants.sort((a, b) => b.mean.estimate - a.mean.estimate), seats, overall].find(
      ({ length }) => length > 0,
    );
    const band = result.request.bands?.metrics?.[metric];
    if (!rows || (!band && rows.every(({ mean }) => mean.estimate === 0))) return [];
    const [{ title, unit, mean }] = overall;
    return intervalChart({
      measure: `${title}, on average.`,
      unit,
      line: { at: mean.estimate, label: result.encounters ? "players" : "overall" },
      reach: Math.abs(mean.estimate) / 5 || 1 / unit.factor,
      band,
      rows: rows.map((row) => ({ label: row.name, interval: row.mean })),
    });
  });
  return section("Metrics", "What else does the game count?", [
    charts.slice(0, MAX_CHARTS),
    foldedTable(target, described),
  ]);
};
