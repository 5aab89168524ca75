/** The sections of a tuning's report. */
import { nothing } from "lit";
import type { Interval } from "../../../domain/core/statistics/rounding.ts";
import { pluralize } from "../../../domain/core/text.ts";
import type { Edit, PlayedTuning } from "../../../domain/lab/tuning/result.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import type { Part } from "../markup.ts";
import type { Medium } from "../medium.ts";
import { section } from "../section.ts";
import { foldedTable, intervalColumns, table } from "../table.ts";
import { figure, SHARE } from "../units.ts";
import { inWords, titleOf } from "../wording.ts";
import { verdicts } from "./bands.ts";

function edits({ edits: rows, steps, found }: PlayedTuning): Part {
  if (rows.length === 0) return nothing;
  return section(
    "Edits",
    `The ${found ? "smallest change" : "closest"} found: ${pluralize(steps, "step")}.`,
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

interface Move {
  readonly label: string;
  readonly before: Interval;
  readonly after: Interval;
}

function comparison({ request: { bands = {} }, before, after }: PlayedTuning, medium: Medium): Part {
  const seats = after.seats
    .slice(0, after.seats.length === 2 ? 1 : undefined)
    .map(({ seat, score }): Move => ({ label: `Seat ${seat}`, before: before.seats[seat].score, after: score }));
  const was = new Map(before.standings.map(({ entrant, score }) => [entrant, score]));
  const entrants = (after.standings.length > 1 ? after.standings : []).map(
    ({ entrant, name, score }): Move => ({ label: name, before: was.get(entrant) ?? score, after: score }),
  );
  const draws: Move = { label: "Draws", before: before.drawRate, after: after.drawRate };
  const scale = { unit: SHARE, line: { at: 1 / after.seats.length, label: "fair" }, reach: 0.1 };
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
    foldedTable<Move>(
      medium,
      "scores",
      [
        { title: "Of", cell: ({ label }) => label },
        ...intervalColumns<Move>("Before", SHARE, (move) => move.before),
        ...intervalColumns<Move>("After", SHARE, (move) => move.after),
      ],
      [...seats, ...entrants, draws],
    ),
    verdicts(bands, after.bands, medium),
  ]);
}

export function tuningSections(result: PlayedTuning, medium: Medium): Part[] {
  return [edits(result), comparison(result, medium)];
}
