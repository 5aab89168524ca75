/** Patches and tunings address items and players by id, or else by name. */

import { type Problem, refuse } from "./errors.ts";
import { unknownName } from "./suggest.ts";
import { quoted } from "./text.ts";

export interface Target {
  readonly id?: string;
  readonly name: string;
}

/** The indexes of all that answer to `key`. */
export function matchingTargets(targets: readonly Target[], key: string): number[] {
  // A plain loop, since a patch may name every one of a thousand items.
  const having = (field: keyof Target): number[] => {
    const found: number[] = [];
    for (let index = 0; index < targets.length; index++) if (targets[index][field] === key) found.push(index);
    return found;
  };
  const byId = having("id");
  return byId.length > 0 ? byId : having("name");
}

/** The index of the one that answers to `key`. `at` is the key's place in the request. */
export function targetOf(kind: string, targets: readonly Target[], key: string, at: string): number {
  const found = matchingTargets(targets, key);
  if (found.length === 0) {
    const known = targets.flatMap(({ id, name }) => (id === undefined ? name : [id, name]));
    refuse(at, unknownName(kind, key, [...new Set(known)]));
  }
  if (found.length > 1) {
    refuse(at, `${quoted(key)} is ambiguous: ${found.length} have that name. Give the ${kind} an id, and use that.`);
  }
  return found[0];
}

export function repeatedIds(entries: readonly { readonly id?: string }[], at: string): Problem[] {
  const firstUse = new Map<string, number>();
  return entries.flatMap(({ id }, index) => {
    if (id === undefined) return [];
    if (!firstUse.has(id)) {
      firstUse.set(id, index);
      return [];
    }
    const detail = `Expected a unique id, but ${quoted(id)} is also at ${at}/${firstUse.get(id)}.`;
    return [{ pointer: `${at}/${index}/id`, detail }];
  });
}
