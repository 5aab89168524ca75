/** The editor's tabs, and which of them an error belongs to. */
import type { Lab } from "./lab.ts";
import type { ListName } from "./model/draft.ts";
import { readingOf } from "./model/sheet.ts";

export type Tab = ListName | "rules" | "goals" | "schedule";

/** The first that fits is the one. */
const PLACES: readonly (readonly [pointer: string, tab: Tab])[] = [
  ["/config/items", "items"],
  ["/config", "rules"],
  ["/players", "players"],
  ["/bands", "goals"],
  ["/tuning", "goals"],
];

export function tabsOf({ game }: Lab): Tab[] {
  return [...(game.fields.item ? (["items"] as const) : []), "players", "rules", "goals", "schedule"];
}

export function errorsIn({ game, draft, review }: Lab, tab: Tab): number {
  const inSheet = tab === "items" || tab === "players" ? readingOf(game, draft, tab)?.problems.length : 0;
  const isHere = (pointer: string): boolean =>
    (PLACES.find(([start]) => pointer.startsWith(start))?.[1] ?? "schedule") === tab;
  return inSheet || review.problems.filter(({ pointer }) => isHere(pointer)).length;
}
