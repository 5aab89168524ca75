import { nothing } from "lit";
import { changeMeasureOf } from "../../../domain/lab/peers.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { changeChart } from "../charts/interval-chart.ts";
import { aside, foldedTable, htmlTable, type Part, type Section, section } from "../layout.ts";
import { metricChangesTable, type PatchRow, scoreChangesTable } from "../tables/lab.ts";
import { differencesTable, effectChangesTable, worthUnit } from "../tables/questions.ts";
import { figure, SHARE } from "../units.ts";
import { measureWording } from "../wording.ts";

/** More changed values than this are folded away. */
const MAX_OPEN = 15;
const MAX_MOVERS = 8;

function scoreChart(measure: string, changes: readonly PatchRow[]): Part {
  const rows = changes.map(({ name, before, after, change }) => ({
    label: name,
    note: `${figure(before.estimate, SHARE)} → ${figure(after.estimate, SHARE)}`,
    interval: change,
  }));
  return changeChart("no change", measure, rows, { reach: 0.02 });
}

function moversChart(result: PlayedTournament): Part {
  const measure = changeMeasureOf(result.patch?.effects ?? [], result.effects ?? []);
  const { unit, words } = measureWording(result, result.effects) ?? worthUnit(result);
  const rows = (effectChangesTable(result)?.rows ?? []).flatMap(({ name, before, after }) => {
    const was = before?.[measure]?.estimate;
    const note = was === undefined ? "new" : `was ${figure(was, unit)}`;
    const interval = after?.[measure];
    return interval ? { label: name, note, was, interval } : [];
  });
  const caption = `The items that moved most: what each adds to ${words}. A small square marks where it was.`;
  return changeChart("replacement", caption, rows.slice(0, MAX_MOVERS), { unit });
}

export const patch: Section = (result, target) => {
  const [changes, differences] = [scoreChangesTable(result), differencesTable(result)];
  if (!changes || !differences) return nothing;
  const { length } = differences.rows;

  const entrants = changes.rows.filter((row) => row.figure === "playerScore");
  const general = changes.rows.filter((row) => row.figure !== "playerScore");
  return section("Patch", "What did it change?", [
    aside(length > 0 ? "The other sections show the game with these changes." : "The patch is empty."),
    length > 0 && length <= MAX_OPEN ? htmlTable(differences) : foldedTable(target, differences),
    scoreChart("Change in each entrant's score, in percentage points, on the same deals.", entrants),
    scoreChart("Change in percentage points, on the same deals.", general),
    foldedTable(target, changes),
    htmlTable(metricChangesTable(result)),
    moversChart(result),
    foldedTable(target, effectChangesTable(result)),
  ]);
};
