/** Differences between versions of a game, in a designer's words. */
import { inWords, titleOf } from "../../../../src/formats/report/wording.ts";
import { type Draft, inPlay, type Row } from "./draft.ts";
import type { Game } from "./forms.ts";
import { readingOf } from "./sheet.ts";
import { difference, type Values } from "./values.ts";

const MAX_NAMED_LENGTH = 120;
/** Their parts are named one by one. */
const NESTED = ["options", "tags"];

/** Longer values, such as formulas, are only said to have changed. */
const MAX_VALUE_LENGTH = 60;

function fieldChanges(was: Values, now: Values, labelOf = (key: string): string => key): string[] {
  return Object.keys(difference(was, now)).flatMap((key) => {
    if (NESTED.includes(key)) return fieldChanges(Object(was[key]), Object(now[key]), labelOf);
    const [field, from, to] = [titleOf(labelOf(key)).toLowerCase(), inWords(was[key]), inWords(now[key])];
    if (from === to) return [];
    return Math.max(from.length, to.length) > MAX_VALUE_LENGTH ? `${field} edited` : `${field} ${from} → ${to}`;
  });
}

function ruleChanges({ fields }: Game, was: Values, now: Values): string[] {
  return fieldChanges(was, now, (key) => (fields.options[key] ?? fields.perSeat?.[key])?.label ?? key);
}

/** How a row differs from what it was. */
export function rowChanges({ was, now, out }: Row): string[] {
  if (!was) return out ? [] : ["added"];
  return out ? ["banned"] : fieldChanges(was, now);
}

/** What a comparison would try. */
export function changesOf(game: Game, { items, players, opponents, rules }: Draft): string[] {
  const entrants = [...inPlay(players), ...inPlay(opponents)].filter(({ was }) => was);
  return [
    ...[...items.rows, ...entrants].flatMap((row) =>
      rowChanges(row).map((change) => `${(row.was ?? row.now).name ?? "Unnamed"}: ${change}`),
    ),
    ...ruleChanges(game, rules.was, rules.now).map((change) => `Rules: ${change}`),
  ];
}

/** A sheet holds no rules, so one that is downloaded lacks those that are not the game's own, kept or not. */
export function rulesWarning(game: Game, { rules, items }: Draft): string {
  const { items: _, ...usual } = game.defaults.config as Values;
  // A game that declares its own stats has no usual rules.
  if ("stats" in rules.now) return "A sheet holds no rules, so keep yours with Save request or Copy link.";
  const slotsAreSheets = items.sheets.some((sheet) => readingOf(game, "items", sheet).slots);
  const keys = Object.keys(usual).filter((key) => key !== "slots" || !slotsAreSheets);
  const [defaults, now] = [usual, { ...usual, ...rules.now }].map((each) =>
    Object.fromEntries(keys.map((key) => [key, each[key]])),
  );
  const changes = ruleChanges(game, defaults, now);
  if (changes.length === 0) return "";
  const named = changes.join("; ").length <= MAX_NAMED_LENGTH ? ` (${changes.join("; ")})` : "";
  return `A sheet holds no rules, so keep yours${named} with Save request or Copy link.`;
}
