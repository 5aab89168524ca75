import { inWords, titleOf } from "../../../../src/formats/report/wording.ts";
import { type Draft, inPlay, type Row } from "./draft.ts";
import { difference, type Values } from "./values.ts";

function fieldChanges(was: Values, now: Values): string[] {
  return Object.keys(difference(was, now))
    .map((key) => [titleOf(key).toLowerCase(), inWords(was[key]), inWords(now[key])])
    .filter(([, from, to]) => from !== to)
    .map(([field, from, to]) => `${field} ${from} → ${to}`);
}

/** How a row differs from what it was. */
export function rowChanges({ was, now, out }: Row): string[] {
  if (!was) return out ? [] : ["added"];
  return out ? ["banned"] : fieldChanges(was, now);
}

/** What a comparison would try, in words. */
export function changesOf({ items, players, rules }: Draft): string[] {
  return [
    ...[...items.rows, ...inPlay(players).filter(({ was }) => was)].flatMap((row) =>
      rowChanges(row).map((change) => `${(row.was ?? row.now).name ?? "Unnamed"}: ${change}`),
    ),
    ...fieldChanges(rules.was, rules.now).map((change) => `Rules: ${change}`),
  ];
}
