/** A project that is being worked on, and its edits as they were last kept. The two versions are derived. */
import { cached } from "../../domain/core/cache.ts";
import { isSameJson } from "../../domain/core/json.ts";
import { isEntrants, listsOf } from "../../domain/core/lists.ts";
import type { Book, Game } from "./book.ts";
import {
  editedValues,
  isOfStat,
  merged,
  NO_EDITS,
  ruleEdits,
  valueEdits,
  withRowEdits,
  withRuleEdits,
} from "./edits.ts";
import { resolveProject } from "./resolve.ts";
import type { Edits, Row as Given, Project, Resolved, RowEdit, Values } from "./types.ts";

/** What a tuning may do to a row. */
interface Limits {
  readonly locked?: boolean;
  /** It keeps each of these fields from the first value to the second. */
  readonly ranges?: Values;
}

export interface Draft extends Project {
  readonly edits: Edits;
  /** They give the version that the present one is compared with. */
  readonly kept: Edits;
  /** By list, and then by the key of a row. */
  readonly limits: Readonly<Record<string, Readonly<Record<string, Limits>>>>;
  /** The settings that it came with, where the request is a sample and no work of the designer's. */
  readonly sample?: Values;
}

export interface Row extends Limits, Pick<Given, "key" | "read" | "table"> {
  /** It still names any rows that are out. */
  readonly now: Values;
  /** `null` for a row that was not in play. */
  readonly was: Values | null;
  /** Banned, left out, or gone since the changes were last kept. */
  readonly out?: boolean;
}

/** A draft with all that follows from it. */
export interface Opened {
  readonly book: Book;
  readonly draft: Draft;
  /** With the fields that the draft declares, for a game that lets it. */
  readonly game: Game;
  readonly now: Resolved;
  readonly was: Resolved;
  readonly rules: { readonly now: Values; readonly was: Values };
  /** The rest of the request: seed, rounds, bands and so on. */
  readonly settings: Values;
  readonly rows: Readonly<Record<string, readonly Row[]>>;
}

/** What a draft has before anything is given or edited. */
export const BLANK = { sources: [], edits: NO_EDITS, kept: NO_EDITS, limits: {} };

export function settingsOf(request: Values): Values {
  return merged(request, { game: undefined, config: undefined, players: undefined, opponents: undefined });
}

export function inPlay(rows: readonly Row[] = []): Row[] {
  return rows.filter(({ out }) => !out);
}

/** The rows as they are played. */
export function valuesIn({ now }: Opened, list: string): Values[] {
  return (now.rows[list] ?? []).flatMap(({ values, isOut }) => (isOut ? [] : [values]));
}

/** An empty cell plays as its field's default, and an empty bonus as 0. */
export function isSameCell({ fields }: Game, list: string, key: string, one: unknown, other: unknown): boolean {
  const field = (isEntrants(list) ? fields.player : fields.lists?.[list].fields)?.[key];
  const blank = Object(field).stack === "add" ? (field?.default ?? 0) : field?.default;
  return isSameJson(one ?? blank, other ?? blank);
}

/** The game as it was. A patch cannot change who enters, so that stays as it is now. */
export function reverted(draft: Draft): Draft {
  const { edits, kept } = draft;
  const entrants = Object.keys({ ...kept.rows, ...edits.rows })
    .filter(isEntrants)
    .map((list) => {
      const [now = {}, was = {}] = [edits.rows[list], kept.rows[list]];
      const keys = Object.keys({ ...now, ...was }).filter((key) => now[key] || !was[key].isAdded);
      const values = (key: string): Values | undefined => (was[key] ?? (now[key].isAdded ? now[key] : {})).values;
      return [list, Object.fromEntries(keys.map((key) => [key, { ...now[key], values: values(key) }]))];
    });
  return { ...draft, edits: { ...kept, rows: { ...kept.rows, ...Object.fromEntries(entrants) } } };
}

/** Makes the game as it is now the one to compare with. */
export function kept(draft: Draft): Draft {
  return { ...draft, kept: draft.edits };
}

function rowsOf(draft: Draft, list: string, { rows: now }: Resolved, { rows: was }: Resolved): Row[] {
  const isNew = (key: string): boolean =>
    draft.edits.rows[list]?.[key]?.isAdded === true && !draft.kept.rows[list]?.[key];
  const olds = new Map(was[list].flatMap(({ key, whole, isOut }) => (isOut || isNew(key) ? [] : [[key, whole]])));
  const rows = now[list].map(({ key, whole, read, isOut, table }): Row => {
    const old = olds.get(key) ?? null;
    olds.delete(key);
    return { key, now: whole, was: old, read, out: isOut, table, ...draft.limits[list]?.[key] };
  });
  return [...rows, ...Array.from(olds, ([key, values]) => ({ key, now: values, was: values, out: true }))];
}

const opened = cached((draft: Draft, book: Book): Opened => {
  const now = resolveProject(book, draft);
  const was = draft.kept === draft.edits ? now : resolveProject(book, reverted(draft));
  const { game } = now;
  const rows = Object.fromEntries(listsOf(game.fields).map(({ name }) => [name, rowsOf(draft, name, now, was)]));
  const settings = { seats: game.seats[0], ...settingsOf(now.request) };
  return { book, draft, game, now, was, rules: { now: now.rules, was: was.rules }, settings, rows };
});

export const open = (book: Book, draft: Draft): Opened => opened(draft, book);

/** An opponent's own bands are kept in its row, so that they follow it through a renaming. */
export function withSettings(draft: Draft, changes: Values): Draft {
  const general = merged(Object(changes.bands), { encounters: undefined });
  const bands = changes.bands ? { bands: Object.keys(general).length > 0 ? general : undefined } : {};
  return { ...draft, request: merged(draft.request, { ...changes, ...bands }) };
}

/** Changes the game both as it is and as it was. */
export function inBothVersions(draft: Draft, change: (edits: Edits) => Edits): Draft {
  return { ...draft, edits: change(draft.edits), kept: change(draft.kept) };
}

/** No patch can change what the stats are, so the game as it was gets those edits too. */
export function withRules({ draft, rules }: Opened, changes: Values): Draft {
  const edits = ruleEdits(rules.now, merged(rules.now, changes));
  const kept = withRuleEdits(draft.kept, edits.filter(isOfStat));
  return { ...draft, edits: withRuleEdits(draft.edits, edits), kept };
}

/** The designer says that the guessed rules are the game's own, so they no longer follow the sheets. */
export function confirmed({ draft, now }: Opened): Draft {
  const guessed = ruleEdits({}, { ...Object(now.request.guess).rules });
  return inBothVersions(draft, (edits) => withRuleEdits(edits, guessed));
}

function withRowEdit(draft: Draft, list: string, key: string, change: (edit: RowEdit) => RowEdit | undefined): Draft {
  // A row that only the older version has comes back as it was there.
  const gone = draft.kept.rows[list]?.[key];
  const edit = draft.edits.rows[list]?.[key] ?? (gone?.isAdded ? gone : {});
  return { ...draft, edits: withRowEdits(draft.edits, list, { [key]: change(edit) }) };
}

type Keyed = Pick<Row, "key" | "read">;

/** `undefined` empties a cell. One that gets back its file's value follows the file again. */
export function withCells(draft: Draft, list: string, { key, read = {} }: Keyed, changes: Values): Draft {
  return withRowEdit(draft, list, key, (edit) => {
    const values = editedValues(editedValues(read, edit.values), changes);
    return { ...edit, values: valueEdits(read, values) };
  });
}

/** For what is no part of the game, and so no change to compare. */
export function withCellsInBoth(draft: Draft, list: string, row: Keyed, changes: Values): Draft {
  const isKept = row.read ?? draft.kept.rows[list]?.[row.key];
  const kept = isKept ? withCells({ ...draft, edits: draft.kept }, list, row, changes).edits : draft.kept;
  return { ...withCells(draft, list, row, changes), kept };
}

export function withOut(draft: Draft, list: string, key: string, isOut: boolean): Draft {
  return withRowEdit(draft, list, key, (edit) => ({ ...edit, isOut }));
}

/** For a row that was added here. */
export function withoutRow(draft: Draft, list: string, key: string): Draft {
  return withRowEdit(draft, list, key, () => undefined);
}

/** A key that no row has had in either version, and that none still refers to. */
export function freeKey({ edits, kept, limits }: Draft): string {
  const keys = JSON.stringify([edits.rows, kept.rows, limits]).match(/(?<=")\+\d+(?=")/g) ?? [];
  return `+${[...keys].reduce((most, key) => Math.max(most, Number(key)), 0) + 1}`;
}

export function withAdded(draft: Draft, list: string, values: Values): Draft {
  return withRowEdit(draft, list, freeKey(draft), () => ({ isAdded: true, values }));
}

export function withLimits(draft: Draft, list: string, key: string, change: Limits): Draft {
  const rows = { ...draft.limits[list], [key]: { ...draft.limits[list]?.[key], ...change } };
  return { ...draft, limits: { ...draft.limits, [list]: rows } };
}
