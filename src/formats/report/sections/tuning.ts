/** The sections of a tuning's report. */

import { nothing } from "lit";
import { pluralize } from "../../../domain/core/text.ts";
import type { PlayedTuning } from "../../../domain/lab/tuning/result.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { foldedTable, htmlTable } from "../html-table.ts";
import type { Part } from "../markup.ts";
import type { RenderTarget } from "../render-target.ts";
import { section } from "../section.ts";
import { editsTable, movementsTable } from "../tables/lab.ts";
import { figure, SHARE } from "../units.ts";
import { verdicts } from "./bands.ts";

function edits(result: PlayedTuning): Part {
  if (result.edits.length === 0) return nothing;
  const size = `The ${result.found ? "smallest change" : "closest"} found: ${pluralize(result.steps, "step")}.`;
  return section("Edits", size, htmlTable(editsTable(result)));
}

function comparison(result: PlayedTuning, target: RenderTarget): Part {
  const { after } = result;
  const { bands = {} } = result.request;
  const movements = movementsTable(result);
  const [seats, entrants] = ["seat", "entrant"].map((kind) => movements.rows.filter((row) => row.kind === kind));
  const scale = {
    unit: SHARE,
    line: { at: 1 / after.seats.length, label: result.request.opponents ? "even" : "fair" },
    reach: 0.1,
  };
  const charts = [
    intervalChart({
      ...scale,
      measure: "Score by seat.",
      band: bands.seatScore,
      rows: (["before", "after"] as const).flatMap((when) =>
        seats.map((move) => ({ label: `${move.label} ${when}`, interval: move[when] })),
      ),
    }),
    intervalChart({
      ...scale,
      measure: "Standings after the edits.",
      band: bands.playerScore,
      rows: entrants.map((move) => ({
        label: move.label,
        note: `was ${figure(move.before.estimate, SHARE)}`,
        interval: move.after,
      })),
    }),
  ];
  return section("Before and after", "Does it hold on a fresh seed?", [
    // What was tuned comes first.
    bands.playerScore && !bands.seatScore ? charts.toReversed() : charts,
    foldedTable(target, movements),
    verdicts(result, after.bands, target),
  ]);
}

export function tuningSections(result: PlayedTuning, target: RenderTarget): Part[] {
  return [edits(result), comparison(result, target)];
}
