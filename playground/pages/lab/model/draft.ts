/** What the designer is editing. It holds the game twice, as it was and as it is now, and the difference is the patch. */

import type { GameFields } from "../../../../src/domain/core/fields.ts";
import type { CellEdit, SheetOptions } from "../../../../src/formats/sheets/index.ts";
import { isGuessNote } from "../../../../src/formats/starter/guess.ts";
import { merged, type Values } from "./values.ts";

export const LISTS = ["items", "players", "opponents"] as const;

export type ListName = (typeof LISTS)[number];

export interface Row {
  /** Negative for a row that was added here. */
  readonly key: number;
  readonly now: Values;
  /** `null` for a row that was not in play. */
  readonly was: Values | null;
  /** Banned, or left out. */
  readonly out?: boolean;
  /** It was there when changes were last kept, in play or not, so discarding later ones never deletes it. */
  readonly kept?: boolean;
  /** Tuning leaves it alone. */
  readonly locked?: boolean;
  /** Tuning keeps each of these fields from the first value to the second. */
  readonly ranges?: Values;
  /** What its sheet has for it. */
  readonly read?: Values;
}

export interface SheetUse {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly options: SheetOptions;
  /** A row's key is this, plus the row's place in the sheet. */
  readonly firstKey: number;
  /** The slots and the fields that it was read under. Later edits to the rules must not make it unreadable. */
  readonly slots: unknown;
  readonly fields?: GameFields;
  /** Corrections to cells that could not be read. */
  readonly fixes: readonly CellEdit[];
  /** Rows that the options now leave out, kept for their edits. */
  readonly aside: readonly Row[];
  /** What was left unused or assumed. It travels with the report. */
  readonly notes: readonly string[];
}

export interface List {
  readonly rows: readonly Row[];
  readonly sheets: readonly SheetUse[];
}

export interface Draft extends Readonly<Record<ListName, List>> {
  readonly game: string;
  /** The config but for its items. */
  readonly rules: { readonly now: Values; readonly was: Values };
  /** The rest of the request: seed, rounds, bands and so on. */
  readonly settings: Values;
  /** The rules are a sample's or a guess, and no work of the designer's, so new sheets may replace them. */
  readonly provisional?: boolean;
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
export function withAdded(draft: Draft, list: ListName, now: Values, rest: Partial<Row> = {}): Draft {
  const { rows } = draft[list];
  const key = Math.min(0, ...rows.map((row) => row.key)) - 1;
  return withRows(draft, list, [...rows, { key, now, was: null, ...rest }]);
}

/** The notes that call the rules a guess go with the designer's first edit of them. */
export function withRules(draft: Draft, changes: Values): Draft {
  const notes = (draft.settings.notes as string[] | undefined)?.filter((note) => !isGuessNote(note));
  const rules = { ...draft.rules, now: merged(draft.rules.now, changes) };
  return withSettings({ ...draft, provisional: false, rules }, { notes });
}

/** Changes the game both as it is and as it was, for what no patch can change. */
export function withBothRules(draft: Draft, change: (rules: Values) => Values): Draft {
  const [now, was] = [draft.rules.now, draft.rules.was].map((rules) => merged(rules, change(rules)));
  return { ...draft, rules: { now, was } };
}

export function withSettings(draft: Draft, changes: Values): Draft {
  return { ...draft, settings: merged(draft.settings, changes) };
}

function mapRows(draft: Draft, change: (rows: readonly Row[], list: ListName) => readonly Row[]): Draft {
  return LISTS.reduce((next, list) => withRows(next, list, change(draft[list].rows, list)), draft);
}

/** Makes the game as it is now the one to compare with. */
export function kept(draft: Draft): Draft {
  const next = mapRows(draft, (rows) => rows.map((row) => ({ ...row, kept: true, was: row.out ? null : row.now })));
  return { ...next, provisional: false, rules: { now: draft.rules.now, was: draft.rules.now } };
}

/** The game as it was. A patch cannot change who enters, so that stays as it is now. */
export function reverted(draft: Draft): Draft {
  const next = mapRows(draft, (rows, list) =>
    list === "items"
      ? rows
          .filter((row) => row.was || row.kept || row.key >= 0)
          .map((row) => ({ ...row, now: row.was ?? row.now, out: !row.was }))
      : rows.map((row) => ({ ...row, now: row.was ?? row.now })),
  );
  return { ...next, rules: { now: draft.rules.was, was: draft.rules.was } };
}
