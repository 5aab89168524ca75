/** What a report says of single rows, shown beside them in their table. */
import { isTuning } from "../../../../src/formats/report/report.ts";
import { figure, POINTS } from "../../../../src/formats/report/units.ts";
import { FLAGS } from "../../../../src/formats/report/wording.ts";
import { inPlay, type ListName, reverted } from "../model/draft.ts";
import type { Report } from "../runner.ts";

/** By the key of the row that was played, since two rows may share a name. */
export function flagsOf(report: Report | undefined, list: ListName): Map<number, string> {
  if (!report || isTuning(report.result) || list === "opponents") return new Map();
  const { bands, effects = [] } = report.result;
  // A comparison counts the rows as they were, and then those that were added.
  const before = report.question === "compare" ? inPlay(reverted(report.draft)[list]) : [];
  const keys = [...new Set([...before, ...inPlay(report.draft[list])].map(({ key }) => key))];
  if (list === "players") {
    const outside = bands?.checks.filter(({ band, verdict }) => band === "playerScore" && verdict === "outside");
    return new Map(outside?.map(({ index }) => [keys[index ?? 0], "outside its band in the last run"]));
  }
  return new Map(
    effects.flatMap(({ item, flag, score }) =>
      flag
        ? [
            [
              keys[item],
              `${FLAGS[flag]} in the last run (${figure(score.estimate, POINTS)} percentage points)`,
            ] as const,
          ]
        : [],
    ),
  );
}
