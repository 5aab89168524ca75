/** A request's keys and values, as a designer would say them. */

import type { Player } from "../../domain/core/game.ts";
import { isObject } from "../../domain/core/schema.ts";
import { formatNumber, pluralize } from "../../domain/core/text.ts";
import type { PlayedTuning } from "../../domain/lab/tuning/result.ts";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import { count } from "./units.ts";

export const FLAGS = { strong: "too strong", dead: "dead" };

export function sentenceCase(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "poolSize" as "Pool size", and "double-defeat" as "Double defeat". */
export function titleOf(key: string): string {
  return sentenceCase(key.replace(/-|(?<=[a-z])([A-Z])/g, (_, letter = "") => ` ${letter.toLowerCase()}`));
}

/** The players that the figures describe. */
export function playersOf({ request, patched }: PlayedTournament): readonly Player[] {
  return (patched ?? request).players;
}

/** Entrants' names, numbered where two are the same. */
export function entrantNames(result: PlayedTournament): string[] {
  const players = playersOf(result);
  const uses = new Map<string, number>();
  for (const { name } of players) uses.set(name, (uses.get(name) ?? 0) + 1);
  return players.map(({ name, id }, index) => (uses.get(name) === 1 ? name : `${name} (${id ?? `#${index + 1}`})`));
}

function fieldsInWords(fields: object): string {
  return Object.entries(fields)
    .filter(([, value]) => value !== 0 && value !== undefined)
    .map(([key, value]) => `${key} ${isObject(value) ? `(${inWords(value)})` : inWords(value)}`)
    .join(", ");
}

/** A list of objects has a row for each seat. */
export function inWords(value: unknown): string {
  if (value === null || value === undefined) return "none";
  if (!Array.isArray(value)) return isObject(value) ? fieldsInWords(value) : String(value);
  if (!value.some(isObject)) return value.join(" and ") || "none";
  const bySeat = value.map((fields, seat) => [fieldsInWords(fields), seat]).filter(([words]) => words !== "");
  return bySeat.map(([words, seat]) => `${words} for seat ${seat}`).join("; ") || "none";
}

/** How much was played. */
export function extentOf(result: PlayedTournament | PlayedTuning): string {
  if ("edits" in result) return `tuning, checked on ${count(result.after.battles)} battles`;
  const { request, rounds, battles } = result;
  if (request.rounds === "exact") return `exact, over all ${formatNumber(rounds)} deals`;
  const unit = request.schedule === "knockout" ? "bracket" : "round";
  return pluralize(battles, "battle") + (rounds === battles ? "" : ` in ${pluralize(rounds, unit)}`);
}
