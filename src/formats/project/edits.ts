/** Edits by address: making them from two versions of something, and applying them. */

import { isSameJson } from "../../domain/core/json.ts";
import { SKILLS } from "../../domain/core/ledger.ts";
import { isObject } from "../../domain/core/schema.ts";
import { mapValues } from "../../domain/formulas/declarations.ts";
import type { Edits, Rename, RowEdit, RuleEdit, Source, Values } from "./types.ts";

export const NO_EDITS: Edits = { rules: [], rows: {} };

/** `undefined` takes a field out. */
export function merged(values: Values, changes: Values): Values {
  return Object.fromEntries(Object.entries({ ...values, ...changes }).filter(([, value]) => value !== undefined));
}

/** The fields in which `to` differs. One that it lacks is there as `undefined`. */
export function difference(from: Values, to: Values): Values {
  const keys = from === to ? [] : Object.keys({ ...from, ...to }).filter((key) => !isSameJson(from[key], to[key]));
  return Object.fromEntries(keys.map((key) => [key, to[key]]));
}

export function withKeyRenamed<Given extends Values>(values: Given, [from, to]: Rename): Given {
  if (!Object.hasOwn(values, from)) return values;
  const kept = Object.entries(values).filter(([key]) => key !== to);
  return Object.fromEntries(kept.map(([key, value]) => [key === from ? to : key, value])) as Given;
}

/** Skills have fields of their own, which may be called as the stats of all other lists are. */
export function isRenamedIn(list: string | undefined, [, , key]: Rename): boolean {
  return (list === SKILLS) === (key === "skillStats");
}

export function withAnswerRenamed(source: Source, rename: Rename): Source {
  const { list, options } = source;
  if (!options?.column || !isRenamedIn(list, rename)) return source;
  return { ...source, options: { ...options, column: withKeyRenamed(options.column, rename) } };
}

function withRuleEdit(holder: unknown, { path: [key, ...path], value }: RuleEdit): unknown {
  if (key === undefined) return value;
  if (value === undefined && !isObject(holder)) return holder;
  // A stat or an option may be written as its default alone.
  const values = isObject(holder) ? holder : merged({}, { default: holder });
  return merged(values, { [key]: withRuleEdit(Object.hasOwn(values, key) ? values[key] : undefined, { path, value }) });
}

export function editedRules(rules: Values, edits: readonly RuleEdit[]): Values {
  return edits.reduce(withRuleEdit, rules) as Values;
}

/** The smallest edits that make `to` of `from`, so that they leave the rest to follow the sources. */
export function ruleEdits(from: Values, to: Values, above: readonly string[] = []): RuleEdit[] {
  return Object.entries(difference(from, to)).flatMap(([key, value]) => {
    const [old, path] = [from[key], [...above, key]];
    if (isObject(old) && isObject(value)) return ruleEdits(old, value, path);
    return value === undefined ? { path } : { path, value };
  });
}

export function isOfStat({ path: [key] }: RuleEdit): boolean {
  return key === "stats" || key === "skillStats";
}

export function isUnder({ path }: RuleEdit, start: readonly string[]): boolean {
  return start.every((key, at) => path[at] === key);
}

/** Each takes the place of the earlier ones at its path and beneath it. */
export function withRuleEdits(edits: Edits, more: readonly RuleEdit[]): Edits {
  const earlier = edits.rules.filter((edit) => !more.some(({ path }) => isUnder(edit, path)));
  return { ...edits, rules: [...earlier, ...more] };
}

/** A row's values with its tags among them, as its sheet has them. */
export function flattened({ tags, ...values }: Values): Values {
  return { ...(tags as Values | undefined), ...values };
}

export function editedValues(read: Values, { tags, ...changes }: Values = {}): Values {
  const set = Object.entries(changes).map(([key, value]) => [key, value ?? undefined]);
  const own = isObject(tags) && { tags: editedValues(Object(read.tags), tags) };
  return set.length === 0 && !own ? read : merged(read, { ...Object.fromEntries(set), ...own });
}

/** The `values` of an edit that makes `to` of `from`. */
export function valueEdits(from: Values, to: Values): Values {
  return mapValues(difference(from, to), (value, key) =>
    key === "tags" ? valueEdits(Object(from.tags), Object(value)) : (value ?? null),
  );
}

/** By key. `undefined` takes a row's edit away. */
export function withRowEdits(edits: Edits, list: string, rows: Readonly<Record<string, RowEdit | undefined>>): Edits {
  return { ...edits, rows: { ...edits.rows, [list]: merged(edits.rows[list] ?? {}, rows) as Edits["rows"][string] } };
}
