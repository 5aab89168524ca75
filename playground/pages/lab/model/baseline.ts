/** Compares with another file, by making the older of the two the game as it was. */
import { matchEntries } from "../../../../src/formats/sheets/compare.ts";
import { SheetError } from "../../../../src/formats/sheets/index.ts";
import { type Draft, type ListName, type Row, type SheetUse, withAdded, withBothRules, withRows } from "./draft.ts";
import type { Game } from "./forms.ts";
import { freeKey, readingOf, rowsFrom, type SheetFile, withFiles, withSheetChanged } from "./sheet.ts";
import { merged, type Values } from "./values.ts";

/** Whether the file is older or newer than the table. */
export type Age = "older" | "newer";

/** Gives `rows` the past that `old` tells of. An old item that none of them matches comes back as a banned row. */
function withPast(draft: Draft, list: ListName, rows: readonly Row[], old: readonly Values[]): Draft {
  const matches = matchEntries(
    old,
    rows.map(({ now }) => now),
  );
  const past = new Map(rows.map((row, at) => [row, old[matches[at] ?? -1] as Values | undefined]));
  const dated = draft[list].rows.map((row) => {
    const was = past.get(row);
    return past.has(row) ? { ...row, was: was ? merged(was, { id: row.now.id }) : null } : row;
  });
  const dropped = list === "items" ? old.filter((_, at) => !matches.includes(at)) : [];
  return dropped.reduce(
    (next: Draft, was) => withAdded(next, list, was, { was, out: true }),
    withRows(draft, list, dated),
  );
}

function sound(game: Game, list: ListName, sheet: SheetUse): SheetUse {
  const [problem] = readingOf(game, list, sheet).problems;
  if (problem) throw new SheetError(problem.detail);
  return sheet;
}

/**
 * The file is read as `sheet` is, and stands against its rows, or against all rows where the list has no sheet. A newer
 * file takes their place. Throws `SheetError`.
 */
export function withComparison(
  game: Game,
  given: Draft,
  list: ListName,
  file: SheetFile,
  age: Age,
  sheet?: SheetUse,
): Draft {
  // An id column tells a renamed row from a new one.
  const options = { ...sheet?.options, ids: true };
  const mine = sheet ? withSheetChanged(game, given, list, sheet, { options }) : given;
  const at = sheet ? given[list].sheets.indexOf(sheet) : 0;
  const replacement = { ...file, options, firstKey: freeKey(mine, list), fixes: [], aside: [] };
  const theirs = sheet
    ? withSheetChanged(game, mine, list, mine[list].sheets[at], replacement)
    : withFiles(game, mine, list, [{ ...file, options }]);
  sound(game, list, theirs[list].sheets[at]);
  const [before, after] = age === "older" ? [theirs, mine] : [mine, theirs];
  const rowsIn = ({ [list]: { rows, sheets } }: Draft): Row[] =>
    (sheets[at] ? rowsFrom(sheets[at], rows) : rows).filter(({ out }) => !out);
  // Rows that an earlier comparison brought back are not part of this one.
  const current = withRows(
    after,
    list,
    after[list].rows.filter(({ key, was, out, kept }) => !(key < 0 && was && out && !kept)),
  );
  const dated = withPast(
    current,
    list,
    rowsIn(after),
    rowsIn(before).map(({ now }) => now),
  );
  const oldSlots = before.rules.now.slots as Values | undefined;
  return oldSlots ? withBothRules(dated, ({ slots }) => ({ slots: { ...oldSlots, ...(slots as Values) } })) : dated;
}
