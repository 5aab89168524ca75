/** A tuning result for the terminal. */

import type { Interval } from "../../domain/core/statistics/rounding.ts";
import { pluralize, quoted } from "../../domain/core/text.ts";
import type { PlayedTuning, TuningReading } from "../../domain/lab/tuning/result.ts";
import { SHARE } from "../../formats/report/units.ts";
import { estimated } from "./figures.ts";
import { bandsView } from "./lab-view.ts";
import { figure, findingsView, names, page, section, table, words } from "./layout.ts";

function editsView({ edits, steps, found }: PlayedTuning): string | null {
  if (edits.length === 0) return null;
  return section(
    `${found ? "Edits" : "The closest edits"}: ${pluralize(steps, "step")}`,
    table(
      edits,
      [
        names("Of", ({ name }) => name),
        words("Field", ({ field }) => field),
        figure("From", ({ from }) => `${from ?? "none"}`),
        figure("To", ({ to }) => `${to ?? "none"}`),
        figure("Steps", (edit) => `${edit.steps}`),
      ],
      edits.length,
    ),
  );
}

function scoresOf({ seats, standings, drawRate }: TuningReading): [name: string, score: Interval][] {
  const entrants = standings.length > 1 ? standings.toSorted((a, b) => a.entrant - b.entrant) : [];
  return [
    ...seats.map(({ seat, score }): [string, Interval] => [`Seat ${seat}`, score]),
    ...entrants.map(({ name, score }): [string, Interval] => [name, score]),
    ["Draw rate", drawRate],
  ];
}

function comparisonView({ before, after }: PlayedTuning): string {
  const earlier = scoresOf(before);
  const rows = scoresOf(after).map(([name, score], row) => ({ name, before: earlier[row][1], after: score }));
  return section(
    "Before and after, on a fresh seed",
    table(rows, [
      names("Score", ({ name }) => name),
      ...estimated("Before", SHARE, rows, (row) => row.before),
      ...estimated("After", SHARE, rows, (row) => row.after),
    ]),
  );
}

export function tuningView(result: PlayedTuning): string {
  const { request, findings, after } = result;
  return page([
    findingsView(findings),
    editsView(result),
    comparisonView(result),
    bandsView({ bands: after.bands, request }),
    `Tuned ${request.game} with the seed ${quoted(request.seed)}, and checked on ${pluralize(after.battles, "battle")}.`,
  ]);
}
