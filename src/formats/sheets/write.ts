/** The one rule for writing to a designer's file: read back, it must give the edited entries and be otherwise the same. */
import { quoted } from "../../domain/core/text.ts";
import { isUnsaved } from "./cells.ts";
import { entryEdits, type RowEdit } from "./entry-edits.ts";
import { placeOf, SheetError } from "./problems.ts";
import { byCell } from "./splice.ts";
import type { CellEdit, Entry, Reading, SheetProblem } from "./types.ts";
import { isBlank, slotKey, textIn } from "./vocabulary.ts";

/** One of the tables that are read from a file. One that has no edits must come back as it was. */
export interface TableUse {
  read(bytes: Uint8Array): Reading;
  readonly edits: readonly RowEdit[];
  /** Corrections of single cells. The entries that are edited are those of the corrected sheet. */
  readonly fixes?: readonly CellEdit[];
  /** Whether an edit may take its own row out of what is read, as one of a filter's column does. */
  readonly mayHideRows?: boolean;
}

/** How these are read depends on the other rows: a slot is spelt as it first comes, and ids are taken where names repeat. */
const SHARED_FIELDS = ["id", "slot", "places", "onlyOne"];

function refuse(reading: Reading, problem: SheetProblem): never {
  const tab = reading.tabs.length > 1 ? `In the tab ${quoted(reading.sheet?.tab ?? "")}: ` : "";
  throw new SheetError(tab + placeOf(reading, problem) + problem.detail);
}

const shown = (value: unknown): string => (value === undefined || value === "" ? "blank" : quoted(String(value)));

/** Makes the edits, and checks the table's other cells. Records check their whole file themselves. */
function withCells({ read }: TableUse, before: Reading, edits: readonly CellEdit[]): Uint8Array {
  const { sheet } = before;
  if (!sheet) return refuse(before, before.problems[0]);
  const bytes = sheet.edited(edits);
  const after = read(bytes);
  if (!after.sheet) refuse(after, { detail: `The file could not be read again. ${after.problems[0].detail}` });
  if (sheet.hasRecords) return bytes;
  const changes = byCell(edits);
  for (let row = 0; row < Math.max(sheet.rows.length, after.sheet.rows.length); row++) {
    const [olds = [], news = []] = [sheet.rows[row], after.sheet.rows[row]];
    for (let column = 0; column < Math.max(olds.length, news.length); column++) {
      const [was = "", now = ""] = [olds[column], news[column]];
      if (was === now || changes.get(row)?.has(column) || isUnsaved(after.sheet, row, column)) continue;
      refuse(before, { row, column, detail: `It would change from ${shown(was)} to ${shown(now)}.` });
    }
  }
  return bytes;
}

/** Whether a field has been read as it was written, apart from the tidying that all text gets. */
function isReadAs(written: unknown, read: unknown, field: string): boolean {
  const [ours, theirs] = [written, read].map((value) =>
    textIn([value].flat().join(", ")).replace(/\s/g, "").normalize("NFC").toLowerCase(),
  );
  // A cleared cell gives its field's default, and a bonus of nothing may be left out.
  return (
    ours === theirs ||
    isBlank(ours) ||
    (!written && read === undefined) ||
    (field === "slot" && slotKey(ours) === slotKey(theirs))
  );
}

function checkEntries(before: Reading, after: Reading, edits: readonly RowEdit[], mayHideRows = false): void {
  const keyOf = ({ row, detail }: SheetProblem): string => `${row} ${detail}`;
  const known = new Set(before.problems.map(keyOf));
  const problem = after.problems.find((each) => !known.has(keyOf(each)));
  if (problem) {
    const { row = -1, column = -1 } = problem;
    const detail =
      after.sheet && isUnsaved(after.sheet, row, column)
        ? "Its formula depends on an edited cell, and Evenmatch calculates no formulas. Make the edits in a spreadsheet."
        : `It could not be read again. ${problem.detail}`;
    refuse(after, { ...problem, detail });
  }
  const [olds, news] = [before, after].map(
    ({ sources, entries }) => new Map(sources.map((row, index): [number, Entry] => [row, entries[index]])),
  );
  const edited = new Map<number | null, RowEdit["fields"]>();
  for (const { row, fields } of edits) edited.set(row, { ...edited.get(row), ...fields });
  const isReshaped = edits.some(({ fields }) => ["name", ...SHARED_FIELDS].some((field) => field in fields));
  for (const row of new Set([...olds.keys(), ...news.keys(), ...edited.keys()] as number[])) {
    const [old, now, fields] = [olds.get(row), news.get(row), edited.get(row)];
    if (!now && fields && mayHideRows) continue;
    if (!now) refuse(before, { row, detail: "It would no longer be read, as where a filter leaves it out." });
    if (!old && !fields) refuse(before, { row, detail: "It would be read as an entry, which it is not now." });
    for (const field of Object.keys({ ...old, ...(old && now), ...fields })) {
      const written = fields?.[field];
      const isRight =
        written === undefined
          ? !old || JSON.stringify(old[field]) === JSON.stringify(now[field])
          : isReadAs(written, now[field], field);
      if (isRight || (isReshaped && SHARED_FIELDS.includes(field) && (written === undefined || field !== "places")))
        continue;
      const detail = `Its ${field} would be read as ${shown(now[field])}, and not as ${shown(written ?? old?.[field])}.`;
      refuse(after, { row, column: after.columns[field], detail });
    }
  }
}

interface EditedFile {
  readonly bytes: Uint8Array;
  /** How many cells were written. */
  readonly cells: number;
  /** Whether formulas that are not read depend on those, and have no result until a spreadsheet saves the file. */
  readonly needsRecalculating: boolean;
}

/**
 * The file with the edits of all its tables. Throws a `SheetError` that names the cell
 * in the way, if the new bytes would not give the edited entries or anything else would change.
 */
export function editedFile(original: Uint8Array, uses: readonly TableUse[]): EditedFile {
  let [bytes, cells, needsRecalculating] = [original, 0, false];
  const make = (use: TableUse, reading: Reading, edits: readonly CellEdit[]): void => {
    if (edits.length === 0) return;
    bytes = withCells(use, reading, edits);
    const isRead = reading.sheet?.formulas?.feeding();
    needsRecalculating ||= edits.some(({ row, column }) => isRead?.(row, column));
    cells += edits.length;
  };
  for (const use of uses) if (use.fixes?.length) make(use, use.read(bytes), use.fixes);
  const [fixed, befores] = [bytes, uses.map(({ read }) => read(bytes))];
  const rows = uses.map((use, at) => {
    if (use.edits.every(({ fields }) => Object.keys(fields).length === 0)) return [];
    // Another table of the file may have been edited already.
    const now = bytes === fixed ? befores[at] : use.read(bytes);
    const edits = entryEdits({ ...now, sources: befores[at].sources, entries: befores[at].entries }, use.edits);
    make(use, now, edits.cells);
    return edits.rows;
  });
  if (bytes === fixed) return { bytes, cells, needsRecalculating };
  for (const [at, { read, mayHideRows }] of uses.entries())
    checkEntries(befores[at], read(bytes), rows[at], mayHideRows);
  return { bytes, cells, needsRecalculating };
}
