/** What differs between two versions of a row or a game, value by value. */

import { OPTION, type Owner, TABLES, tableOwners } from "../core/cells.ts";
import type { Design } from "../core/game.ts";
import { isSameJson } from "../core/json.ts";
import { marksOf, nounOf, OPPONENTS, PLAYERS, rowsOf } from "../core/lists.ts";
import { isObject } from "../core/schema.ts";

export interface Difference {
  /** As in an edit, except that an opponent is a player. */
  readonly kind: string;
  readonly change: "changed" | "added" | "removed";
  /** As it is after the patch. */
  readonly name: string;
  /** `null` for a row that was added or removed. */
  readonly field: string | null;
  readonly from: unknown;
  readonly to: unknown;
}

export type FieldChange = Pick<Difference, "from" | "to"> & { readonly field: string };

/** The fields that differ. `null` stands for a value that is absent, as in a patch. */
export function changedFields(before: object, after: object): FieldChange[] {
  const [old, now] = [before, after].map((each) => new Map<string, unknown>(Object.entries(each)));
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((field) => {
    const [from = null, to = null] = [old.get(field), now.get(field)];
    return isSameJson(from, to) ? [] : { field, from, to };
  });
}

/** The same, but an object, such as an item's tags, is compared by its own fields. */
export function changedValues(before: object, after: object): FieldChange[] {
  return changedFields(before, after).flatMap(({ field, from, to }) => {
    if (!isObject(from ?? {}) || !isObject(to ?? {})) return { field, from, to };
    const isHolder = field === "tags" || field === "options";
    return changedValues(from ?? {}, to ?? {}).map((inner) =>
      isHolder ? inner : { ...inner, field: inner.field === "default" ? field : `${field} ${inner.field}` },
    );
  });
}

function changesIn(kind: string, name: string, before: object, after: object): Difference[] {
  return changedValues(before, after).map((values) => ({ kind, change: "changed", name, ...values }));
}

function listChanges(list: string, before: Design, after: Design): Difference[] {
  const old = rowsOf(before, list);
  const { banned = [] } = marksOf(after.config, list);
  const kind = nounOf(list === OPPONENTS ? PLAYERS : list);
  return rowsOf(after, list).flatMap((row, index): Difference[] => {
    const { name, id: _id, ...values } = row;
    if (index >= old.length) return [{ kind, name, field: null, change: "added", from: null, to: values }];
    if (banned.includes(index)) return [{ kind, name, field: null, change: "removed", from: values, to: null }];
    return changesIn(kind, name, old[index], row);
  });
}

function tableChanges(before: Design, after: Design): Difference[] {
  if (isSameJson(Object(before.config)[TABLES], Object(after.config)[TABLES])) return [];
  const entriesOf = ({ cells }: Owner): object => Object.fromEntries(cells().map(({ field, value }) => [field, value]));
  const [old, now] = [before, after].map((design) =>
    Object.fromEntries(tableOwners(design).map((table) => [table.name, entriesOf(table)])),
  );
  return changedFields(old, now).flatMap(({ field, from, to }) =>
    changesIn(nounOf(TABLES), field, from ?? {}, to ?? {}),
  );
}

/**
 * `after` is what a patch made of `before`, so their lists have the same order. A stored result is shown without its
 * game, so a list is known here by its rows' names.
 */
export function differencesOf(before: Design, after: Design): Difference[] {
  const lists = Object.keys(after.config).filter((key) => rowsOf(after, key)[0]?.name !== undefined);
  const apart = [...lists, TABLES, "added", "banned", "lists"];
  const [oldOptions, options] = [before, after].map(({ config }) =>
    Object.fromEntries(Object.entries(config).filter(([key]) => !apart.includes(key))),
  );
  return [
    ...[...lists, PLAYERS, OPPONENTS].flatMap((list) => listChanges(list, before, after)),
    ...tableChanges(before, after),
    ...changesIn(OPTION, "Rules", oldOptions, options),
  ];
}
