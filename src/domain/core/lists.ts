/** A design keeps its rows in lists: the game's own, such as its items, and the entrants. Rows answer to an id or a name. */
import { cached, remembered } from "./cache.ts";
import { type Problem, pointerTo, refuse } from "./errors.ts";
import type { Fields, GameFields, ListFields } from "./fields.ts";
import { LIMITS } from "./limits.ts";
import { isObject } from "./schema.ts";
import { unknownName } from "./suggest.ts";
import { quoted } from "./text.ts";

export const ITEMS = "items";
export const PLAYERS = "players";
export const OPPONENTS = "opponents";

export interface Named {
  readonly id?: string;
  readonly name: string;
}

export type Row = Named & Readonly<Record<string, unknown>>;

/** Whatever holds lists: a design, or a request at any stage. */
export interface Holder {
  readonly players?: unknown;
  readonly opponents?: unknown;
  readonly config?: unknown;
}

export interface List extends ListFields {
  readonly name: string;
  /** What one row is called, which is also the `kind` of its edits. */
  readonly noun: string;
}

/** A list's name is the plural of what it holds. */
export function nounOf(list: string): string {
  return list.replace(/(?<=s|x|o|ch|sh)es$|s$/, "");
}

/** The entrants stand beside the config, and every other list is in it. */
export function isEntrants(list: string): list is typeof PLAYERS | typeof OPPONENTS {
  return list === PLAYERS || list === OPPONENTS;
}

/** The game's own lists, and then the entrants. */
export function listsOf({ lists, player, references }: GameFields): List[] {
  const entrants = { fields: player, max: LIMITS.entrants, references };
  const opponents = { ...entrants, max: LIMITS.opponents };
  return Object.entries({ ...lists, [PLAYERS]: entrants, [OPPONENTS]: opponents }).map(([name, list]) => ({
    ...list,
    name,
    noun: nounOf(name),
  }));
}

/** `at` is the name's place in the request. */
export function listNamed(fields: GameFields, name: string, at: string): List {
  const lists = listsOf(fields);
  const names = lists.map((list) => list.name);
  return lists[names.indexOf(name)] ?? refuse(at, unknownName("list", name, names));
}

/** The fields of the game's items, or none. */
export function itemFields({ lists }: GameFields): Fields {
  return lists?.[ITEMS]?.fields ?? {};
}

/** Where a list is in a request. */
export function pathOfList(list: string): string[] {
  return isEntrants(list) ? [list] : ["config", list];
}

/** Banned rows too, so that indexes hold across a patch. */
export function rowsOf(holder: Holder, list: string): readonly Row[] {
  const rows = isEntrants(list) ? holder[list] : Object(holder.config)[list];
  return Array.isArray(rows) ? rows : [];
}

export function withRows<Given extends Holder>(holder: Given, list: string, rows: readonly object[]): Given {
  return isEntrants(list)
    ? { ...holder, [list]: rows }
    : { ...holder, config: { ...Object(holder.config), [list]: rows } };
}

/** Only after a patch: how many of a list's last rows it added, and the rising indexes of those that it banned. */
export interface Marks {
  readonly added?: number;
  readonly banned?: readonly number[];
}

/** As in a patch, the items' marks stand alone, and those of other lists under `lists`. */
export interface Marked extends Marks {
  readonly lists?: Readonly<Record<string, Marks>>;
}

export function marksOf(config: Marked, list: string): Marks {
  return list === ITEMS ? config : (config.lists?.[list] ?? {});
}

export function withMarks<Config extends Marked>(config: Config, list: string, marks: Marks): Config {
  if (list === ITEMS) return { ...config, ...marks };
  return Object.keys(marks).length > 0 ? { ...config, lists: { ...config.lists, [list]: marks } } : config;
}

/** The indexes of a config's rows that are not banned. */
export function rowsInPlay(config: Marked, list: string): number[] {
  const isBanned = new Set(marksOf(config, list).banned);
  return rowsOf({ config }, list).flatMap((_, index) => (isBanned.has(index) ? [] : index));
}

const indexOf = cached((rows: readonly Named[]) => {
  const index = { id: new Map<unknown, number[]>(), name: new Map<unknown, number[]>() };
  for (const [at, row] of rows.entries()) {
    for (const field of ["id", "name"] as const) remembered(index[field], row[field], () => []).push(at);
  }
  return index;
});

/** The indexes of all that answer to `key`: by id, or else by name. */
export function matchingRows(rows: readonly Named[], key: string): readonly number[] {
  const index = indexOf(rows);
  return index.id.get(key) ?? index.name.get(key) ?? [];
}

/** Why `key` does not name one row, or `null`. */
export function objectionToKey(noun: string, rows: readonly Named[], key: string): string | null {
  const { length } = matchingRows(rows, key);
  if (length > 1) return `${quoted(key)} is ambiguous: ${length} have that name. Give the ${noun} an id, and use that.`;
  if (length === 1) return null;
  return unknownName(noun, key, [...new Set(rows.flatMap(({ id, name }) => (id === undefined ? name : [id, name])))]);
}

/** The index of the one that answers to `key`. `at` is the key's place in the request. */
export function findRow(noun: string, rows: readonly Named[], key: string, at: string): number {
  const objection = objectionToKey(noun, rows, key);
  return objection ? refuse(at, objection) : matchingRows(rows, key)[0];
}

export function repeatedIds(rows: readonly Named[], at: string): Problem[] {
  return rows.flatMap(({ id }, index) => {
    const first = id === undefined ? index : matchingRows(rows, id)[0];
    const detail = (): string => `Expected a unique id, but ${quoted(String(id))} is also at ${at}/${first}.`;
    return first === index ? [] : { pointer: `${at}/${index}/id`, detail: detail() };
  });
}

/** Gives the key that a reference is to have, or `null` to take it out of its list. `path` is its place in the request. */
type Rekey = (list: string, key: string, path: readonly (string | number)[]) => string | null;

/**
 * The design with every reference from one row to another passed through `rekey`. A reference is a key, or an object
 * that has the key under the list's noun and may override that row's fields, and either may lie deep in lists.
 */
export function withReferences<Given extends Holder>(fields: GameFields, design: Given, rekey: Rekey): Given {
  type Path = Parameters<Rekey>[2];
  function inValue(value: unknown, list: string, path: Path): unknown {
    if (typeof value === "string") return rekey(list, value, path);
    if (Array.isArray(value)) {
      const rekeyed = value.map((each, index) => inValue(each, list, [...path, index]));
      return rekeyed.filter((each) => each !== null && Object(each)[nounOf(list)] !== null);
    }
    if (!isObject(value)) return value;
    // Beside its key, a reference may have a list that names no rows, such as the lines of a formula.
    const noun = nounOf(list);
    const groups = noun in value ? [noun] : Object.keys(value).filter((key) => Array.isArray(value[key]));
    const references = { ...Object.fromEntries(groups.map((key) => [key, list])), ...fields.lists?.[list].references };
    return inRow(value, references, path);
  }
  function inRow(row: Record<string, unknown>, references: NonNullable<List["references"]>, path: Path): object {
    const given = Object.entries(references).filter(([field]) => row[field] !== undefined);
    return {
      ...row,
      ...Object.fromEntries(given.map(([key, list]) => [key, inValue(row[key], list, [...path, key])])),
    };
  }
  return listsOf(fields).reduce((now, { name, references }) => {
    const rows = rowsOf(now, name);
    if (!references || rows.length === 0) return now;
    const rekeyed = rows.map((row, index) => inRow(row, references, [...pathOfList(name), index]));
    return withRows(now, name, rekeyed);
  }, design);
}

/** What is wrong with the lists of any game: ids that repeat, and references that name no row or several. */
export function listProblems(fields: GameFields, design: Holder): Problem[] {
  const problems = Object.keys(fields.lists ?? {}).flatMap((list) =>
    repeatedIds(rowsOf(design, list), pointerTo(...pathOfList(list))),
  );
  withReferences(fields, design, (list, key, path) => {
    // A misspelt key is compared with every row, so a long run of them would be slow.
    const detail = problems.length < LIMITS.problems && objectionToKey(nounOf(list), rowsOf(design, list), key);
    if (detail) problems.push({ pointer: pointerTo(...path), detail });
    return key;
  });
  return problems;
}

/** `after` with its references following the rows that have another id or name than they had in `before`. */
export function followingRenames<Given extends Holder>(fields: GameFields, before: Holder, after: Given): Given {
  return withReferences(fields, after, (list, key) => {
    const [was, now] = [before, after].map((design) => matchingRows(rowsOf(design, list), key));
    if (was.length !== 1 || (now.length === 1 && now[0] === was[0])) return key;
    const { id, name } = rowsOf(after, list)[was[0]];
    return id ?? name;
  });
}
