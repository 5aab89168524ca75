/** What a report says of single rows, shown beside them in their table. */

import { OPTION } from "../../../../src/domain/core/cells.ts";
import { ITEMS, nounOf, PLAYERS } from "../../../../src/domain/core/lists.ts";
import type { Suspect } from "../../../../src/domain/lab/suspect-schema.ts";
import { inPlay, open, type Row } from "../../../../src/formats/project/draft.ts";
import { isTournament } from "../../../../src/formats/report/report.ts";
import { figure, POINTS } from "../../../../src/formats/report/units.ts";
import { FLAGS } from "../../../../src/formats/report/wording.ts";
import type { Lab } from "../lab.ts";

/** Gives the key of the row that was played, since two rows may share a name. */
function keysIn({ book, report, draft }: Lab, list: string): (index: number, name: string) => string {
  const { rows, was } = open(book, report?.draft ?? draft);
  // A comparison counts the rows as they were, and then those that were added.
  const before = report?.question === "compare" ? was.rows[list].filter(({ isOut }) => !isOut) : [];
  const keys = [...new Set([...before, ...inPlay(rows[list])].map(({ key }) => key))];
  const added = inPlay(rows[list]).toReversed();
  return (index, name) =>
    (before.length > 0 && index >= before.length ? added.find(({ now }) => now.name === name)?.key : keys[index]) ?? "";
}

/** By the row's key. */
export function flagsOf(lab: Lab, list: string): Map<string, string> {
  const { report } = lab;
  if (!report || !isTournament(report.result) || (list !== ITEMS && list !== PLAYERS)) return new Map();
  const { bands, effects = [], peers } = report.result;
  const keyOf = keysIn(lab, list);
  if (list === PLAYERS) {
    const outside = bands?.checks.filter(({ band, verdict }) => band === "playerScore" && verdict === "outside");
    return new Map(outside?.map(({ index, name }) => [keyOf(index ?? 0, name), "outside its band in the last run"]));
  }
  const flags = peers
    ? peers.map(({ item, name, flag }) => ({ item, name, words: flag && `too ${flag} for its peers in the last run` }))
    : effects.map(({ item, name, flag, score }) => ({
        item,
        name,
        words: flag && `${FLAGS[flag]} in the last run (${figure(score.estimate, POINTS)} percentage points)`,
      }));
  return new Map(flags.flatMap(({ item, name, words }) => (words ? [[keyOf(item, name), words] as const] : [])));
}

function allSuspects({ report }: Lab): readonly Suspect[] {
  return (report && "suspects" in report.result && report.result.suspects) || [];
}

/** Gives a row's suspects, until their cells are changed. */
export function suspectsIn(lab: Lab, list: string): (row: Row) => Suspect[] {
  const suspects = allSuspects(lab).filter(({ kind }) => kind === nounOf(list));
  if (suspects.length === 0) return () => [];
  const keyOf = keysIn(lab, list);
  return ({ key, now }) =>
    suspects.filter(({ index, name, field, value }) => keyOf(Number(index), name) === key && now[field] === value);
}

/** The suspect in an option, or with `table` in an entry, while it has that value. */
export function suspectRule(lab: Lab, field: string, value: unknown, table?: string): Suspect | undefined {
  const own = allSuspects(lab).filter(({ index, kind, name }) =>
    table ? index === null && name === table : kind === OPTION,
  );
  return own.find((each) => each.field === field && each.value === value);
}
