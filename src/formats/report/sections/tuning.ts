/** The sections of a tuning's report. */
import { nothing } from "lit";
import type { Edit, PlayedTuning, TuningReading } from "../../../domain/balance/tuning/result.ts";
import { counted } from "../../../domain/words.ts";
import { type ChartRow, intervalChart } from "../charts/interval-chart.ts";
import type { Part } from "../markup.ts";
import type { Medium } from "../medium.ts";
import { section } from "../section.ts";
import { table } from "../table.ts";
import { figure, SHARE } from "../units.ts";
import { inWords, titleOf } from "../wording.ts";
import { verdicts } from "./bands.ts";

function edits({ edits: rows, steps, found }: PlayedTuning): Part {
  if (rows.length === 0) return nothing;
  return section(
    "Edits",
    `The ${found ? "smallest change" : "closest"} found: ${counted(steps, "step")}.`,
    table<Edit>(
      "Table of edits",
      [
        { title: "Edit", cell: ({ name }) => name },
        { title: "Field", words: true, cell: ({ field }) => titleOf(field) },
        { title: "From", cell: ({ from }) => inWords(from) },
        { title: "To", cell: ({ to }) => inWords(to) },
      ],
      rows,
    ),
  );
}

function comparison({ request, before, after }: PlayedTuning, medium: Medium): Part {
  const line = { at: 1 / after.seats.length, label: "fair" };
  const seats = (when: string, { seats: rows }: TuningReading): ChartRow[] =>
    rows.slice(0, rows.length === 2 ? 1 : undefined).map(({ seat, score }) => ({
      label: `Seat ${seat} ${when}`,
      interval: score,
    }));
  const was = new Map(before.standings.map(({ entrant, score }) => [entrant, figure(score.estimate, SHARE)]));
  const entrants = after.standings.map(({ entrant, name, score }) => ({
    label: name,
    note: `was ${was.get(entrant)}`,
    interval: score,
  }));
  const draws = [before, after].map(({ drawRate }) => figure(drawRate.estimate, SHARE)).join(" to ");
  const scale = { unit: SHARE, line, reach: 0.1 };
  return section("Before and after", "Does it hold on a fresh seed?", [
    intervalChart({
      ...scale,
      measure: `Score by seat. Draws go from ${draws} of battles.`,
      band: request.bands?.seatScore,
      rows: [...seats("before", before), ...seats("after", after)],
    }),
    entrants.length > 1
      ? intervalChart({
          ...scale,
          measure: "Standings after the edits.",
          band: request.bands?.playerScore,
          rows: entrants,
        })
      : nothing,
    verdicts(request.bands ?? {}, after.bands, medium),
  ]);
}

export function tuningSections(result: PlayedTuning, medium: Medium): Part[] {
  return [edits(result), comparison(result, medium)];
}
