/** The columns by which a request groups and prices its rows. */
import { remembered } from "../core/cache.ts";
import { isObject } from "../core/schema.ts";
import type { FullTournamentRequest } from "./request.ts";

export type Grouping = Pick<FullTournamentRequest, "groupBy" | "cost">;

/** A row's own field, or else its tag. */
export function traitOf(row: object, name: string): unknown {
  const { tags } = row as { tags?: unknown };
  const holder = [row, tags].find((each) => isObject(each) && Object.hasOwn(each, name));
  return (holder as Record<string, unknown> | undefined)?.[name];
}

/** The values that share a key, in the order of the first of each. */
export function groupedBy<Value>(values: readonly Value[], keyOf: (value: Value) => unknown): Value[][] {
  const groups = new Map<unknown, Value[]>();
  for (const value of values) remembered(groups, keyOf(value), () => []).push(value);
  return [...groups.values()];
}
