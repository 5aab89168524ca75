/** The editor's tabs, and which of them an error belongs to. */

import { type Problem, pointerTo } from "../../../src/domain/core/errors.ts";
import { OPPONENTS, pathOfList } from "../../../src/domain/core/lists.ts";
import { isUnder } from "./editors/binding.ts";
import type { Lab } from "./lab.ts";
import { tablesOn, tabOfTable, UNSORTED } from "./model/table-tabs.ts";

/** The first that fits is the one. */
const PLACES = [
  ["/config/stats", "stats"],
  ["/config/skillStats", "stats"],
  ["/config", "rules"],
  ["/bands", "goals"],
  ["/tuning", "goals"],
];

export function pointerOfList(list: string): string {
  return pointerTo(...pathOfList(list));
}

export function tabsOf({ game, opened, tab, book }: Lab): string[] {
  const { now, rows } = opened;
  const unsorted = tablesOn(opened, UNSORTED).length > 0 ? [UNSORTED] : [];
  const hasOpponents = game.declaresStats || tab === OPPONENTS || OPPONENTS in now.lists || rows[OPPONENTS].length > 0;
  const lists = Object.keys(rows).filter((list) => list !== OPPONENTS || hasOpponents);
  return [...unsorted, ...lists, ...(book.stats ? ["stats"] : []), "rules", "goals", "measure"];
}

/** Each group stays on one line, so that no tab wraps alone. More than three tables may be too wide for a phone. */
export function tabGroupsOf(lab: Lab): string[][] {
  const tabs = tabsOf(lab);
  const tables = tabs.filter((tab) => tab === UNSORTED || tab in lab.opened.rows);
  const half = Math.ceil(tables.length / 2);
  return [...(tables.length > 3 ? [tables.slice(0, half), tables.slice(half)] : [tables]), tabs.slice(tables.length)];
}

export function errorsIn({ opened: { now, rows }, review }: Lab, tab: string): number {
  const places = [...Object.keys(rows).map((list) => [pointerOfList(list), list]), ...PLACES];
  const tabOf = (problem: Problem): string => places.find(([start]) => isUnder(problem, start))?.[1] ?? "measure";
  const questions = now.questions.filter(({ table }) => table && tabOfTable(table) === tab);
  return questions.length || review.problems.filter((problem) => tabOf(problem) === tab).length;
}

/** What is wrong and has no box to show in, such as an option that the game's code no longer has. */
export function unplacedError({ game: { fields }, opened, review, book }: Lab): string | undefined {
  const options = Object.entries(fields.options).map(([name, { within }]) => (within ? [within, name] : [name]));
  const others = ["slots", ...Object.keys({ ...fields.lists, ...fields.perSeat })].map((name) => [name]);
  const places = [...options, ...others].map((path) => pointerTo("config", ...path));
  // A game's own editors have boxes for its formulas, although those are no options.
  const isLost = (problem: Problem): boolean =>
    !book.rules && problem.pointer.startsWith("/config/") && !places.some((place) => isUnder(problem, place));
  return (opened.now.questions.find(({ table }) => !table) ?? review.problems.find(isLost))?.detail;
}
