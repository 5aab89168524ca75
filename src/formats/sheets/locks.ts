/** Keeps a tuning off a workbook's formulas, and off the cells that they are calculated from. */
import { isObject } from "../../domain/core/schema.ts";
import { firstFew, quoted } from "../../domain/core/text.ts";
import { groupedBy } from "../../domain/lab/traits.ts";
import { isSameFile, type List, type Source } from "./lists.ts";
import type { Entry, Place } from "./types.ts";

/** A cell as `tuning.lock` names it. */
interface Lock {
  readonly list: string;
  readonly index: number;
  readonly field: string;
}

/** The formulas among the cells that a reading rests on. */
function formulasRead({ reading: { sheet, consulted } }: Source): Place[] {
  const { formulas, tab } = sheet ?? {};
  if (!formulas || !tab) return [];
  return consulted.flatMap(({ rows, columns }) =>
    rows.flatMap((row) => columns.flatMap((column) => (formulas.has(row, column) ? { tab, row, column } : []))),
  );
}

/** Whether a `tuning` names this very cell, by a range or in `vary`. */
function opens(tuning: unknown, { list, index, field }: Lock, { id, name }: Entry): boolean {
  const { ranges, vary } = isObject(tuning) ? tuning : ({} as Record<string, unknown>);
  const keys = [id, name].filter((key) => key !== undefined);
  const hasRange = isObject(ranges) && keys.some((key) => isObject(ranges[key]) && Object.hasOwn(ranges[key], field));
  const isCell = (cell: unknown): boolean =>
    isObject(cell) &&
    cell.list === list &&
    cell.field === field &&
    (cell.index === index || keys.includes(cell.row as string));
  return hasRange || (Array.isArray(vary) && vary.some(isCell));
}

/** The cells of these lists that are formulas or feed one that is read, apart from those that `tuning` opens. */
function formulaLocks(lists: Readonly<Record<string, List>>, tuning: unknown): Lock[] {
  const all = Object.values(lists).flatMap(({ sources }) => sources);
  const read = new Map(all.map((source) => [source, formulasRead(source)]));
  return Object.entries(lists).flatMap(([list, { sources, entries }]) => {
    const byEntry = sources.flatMap((source) => {
      const { sheet, columns, sources: rows } = source.reading;
      const watched = all.flatMap((other) => (sheet?.formulas && isSameFile(source, other) && read.get(other)) || []);
      if (!sheet?.formulas || watched.length === 0) return rows.map(() => []);
      const [{ has }, feeds] = [sheet.formulas, sheet.formulas.feeding(watched)];
      const tunable = source.kind.fields.filter(
        ({ name, type, choices }) => name in columns && name !== "bot" && (type !== "text" || choices),
      );
      return rows.map((row) => tunable.filter(({ name }) => has(row, columns[name]) || feeds(row, columns[name])));
    });
    const locks = byEntry.flatMap((fields, index) => fields.map(({ name }) => ({ list, index, field: name })));
    return locks.filter((lock) => !opens(tuning, lock, entries[lock.index]));
  });
}

const MAX_NAMED = 5;

/** The request with those cells added to its `tuning.lock`, and the note that says so. */
export function withFormulasLocked<Request>(
  request: Request,
  lists: Readonly<Record<string, List>>,
): { request: Request; notes: string[] } {
  const { tuning = {} } = Object(request);
  const { lock = [] } = Object(tuning);
  const locks = isObject(tuning) && Array.isArray(lock) ? formulaLocks(lists, tuning) : [];
  if (locks.length === 0) return { request, notes: [] };
  // A whole column takes one address, which keeps a long list's request small.
  const addresses = groupedBy(locks, ({ list, field }) => `${list} ${field}`).flatMap((cells): object[] => {
    const [{ list, field }] = cells;
    return cells.length === lists[list].entries.length ? [{ list, field }] : cells;
  });
  const named = locks.map(({ list, index, field }) => `${field} of ${quoted(lists[list].entries[index].name ?? "")}`);
  return {
    request: { ...request, tuning: { ...tuning, lock: [...lock, ...addresses] } },
    notes: [
      `The tuning leaves alone the cells that are formulas, or that a formula in use is calculated from: ${firstFew(named, MAX_NAMED)}. To open one, give it a range in tuning.ranges.`,
    ],
  };
}
