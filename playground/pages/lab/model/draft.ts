/** What the designer is editing. It holds the game twice, as it was and as it is now, and the difference is the patch. */
import type { CellEdit, SheetOptions } from "../../../../src/formats/sheets/index.ts";
import { merged, type Values } from "./values.ts";

export type ListName = "items" | "players";

export const LISTS: readonly ListName[] = ["items", "players"];

export interface Row {
  readonly key: number;
  readonly now: Values;
  /** `null` for a row that was not in play. */
  readonly was: Values | null;
  /** Banned, or left out. */
  readonly out?: boolean;
  /** Tuning leaves it alone. */
  readonly locked?: boolean;
  /** Tuning keeps each of these fields from the first value to the second. */
  readonly ranges?: Values;
  /** What its sheet has for it. `key` is then its row there. */
  readonly read?: Values;
}

export interface SheetUse {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly options: SheetOptions;
  /** The slots that it was read under. Later edits to the rules must not make it unreadable. */
  readonly slots: unknown;
  /** Corrections to cells that could not be read. */
  readonly fixes: readonly CellEdit[];
  /** Rows that the options now leave out, kept for their edits. */
  readonly aside: readonly Row[];
}

export interface List {
  readonly rows: readonly Row[];
  readonly sheet?: SheetUse;
}

export interface Draft {
  readonly game: string;
  readonly items: List;
  readonly players: List;
  /** The config but for its items. */
  readonly rules: { readonly now: Values; readonly was: Values };
  /** The rest of the request: seed, rounds, bands and so on. */
  readonly settings: Values;
}

export function inPlay({ rows }: List): Row[] {
  return rows.filter(({ out }) => !out);
}

export function withRows(draft: Draft, list: ListName, rows: readonly Row[]): Draft {
  return { ...draft, [list]: { ...draft[list], rows } };
}

export function withRow(draft: Draft, list: ListName, key: number, change: Partial<Row>): Draft {
  const rows = draft[list].rows.map((row) => (row.key === key ? { ...row, ...change } : row));
  return withRows(draft, list, rows);
}

/** The keys of added rows count down from -1, so that none is ever a sheet's row. */
export function withAdded(draft: Draft, list: ListName, now: Values): Draft {
  const { rows } = draft[list];
  const key = Math.min(0, ...rows.map((row) => row.key)) - 1;
  return withRows(draft, list, [...rows, { key, now, was: null }]);
}

export function withRules(draft: Draft, changes: Values): Draft {
  return { ...draft, rules: { ...draft.rules, now: merged(draft.rules.now, changes) } };
}

export function withSettings(draft: Draft, changes: Values): Draft {
  return { ...draft, settings: merged(draft.settings, changes) };
}

function mapRows(draft: Draft, change: (rows: readonly Row[], list: ListName) => readonly Row[]): Draft {
  return LISTS.reduce((next, list) => withRows(next, list, change(draft[list].rows, list)), draft);
}

/** Makes the game as it is now the one to compare with. */
export function kept(draft: Draft): Draft {
  const next = mapRows(draft, (rows) => rows.map((row) => ({ ...row, was: row.out ? null : row.now })));
  return { ...next, rules: { now: draft.rules.now, was: draft.rules.now } };
}

/** The game as it was. A patch cannot change who enters, so that stays as it is now. */
export function reverted(draft: Draft): Draft {
  const next = mapRows(draft, (rows, list) =>
    list === "players"
      ? rows.map((row) => ({ ...row, now: row.was ?? row.now }))
      : rows.filter(({ was, read }) => was || read).map((row) => ({ ...row, now: row.was ?? row.now, out: !row.was })),
  );
  return { ...next, rules: { now: draft.rules.was, was: draft.rules.was } };
}
