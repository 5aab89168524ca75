/** A request's keys and values, as a designer would say them. */

import type { Player } from "../../domain/core/game.ts";
import { isObject } from "../../domain/core/schema.ts";
import { distinctNames, formatNumber, pluralize, quoted } from "../../domain/core/text.ts";
import type { PlayedBuilds } from "../../domain/lab/builds/result.ts";
import { measureLabel, metricLabel, spacedOut } from "../../domain/lab/findings/phrases.ts";
import { botsText } from "../../domain/lab/findings/teams.ts";
import { isIncomplete } from "../../domain/lab/incomplete.ts";
import type { BandCheck } from "../../domain/lab/result.ts";
import { fairScore, type Sided, sideRows } from "../../domain/lab/sides.ts";
import type { PlayedTuning } from "../../domain/lab/tuning/result.ts";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import { referencesText } from "../sheets/members.ts";
import { AMOUNT, count, PLAIN, POINTS, SHARE, type Unit } from "./units.ts";

export type Reported = PlayedTournament | PlayedTuning | PlayedBuilds;

export function isTuning(result: Reported): result is PlayedTuning {
  return "edits" in result;
}

export function isBuilds(result: Reported): result is PlayedBuilds {
  return "best" in result;
}

export function isTournament(result: Reported): result is PlayedTournament {
  return !isTuning(result) && !isBuilds(result);
}

export const NOTES_TITLE = "What was assumed or left out";

/** The request's own notes, and those of the sheets that it was read from. */
export function notesOf({ request }: Reported, given: readonly string[]): string[] {
  return [...new Set([...((request as { notes?: readonly string[] }).notes ?? []), ...given])];
}

export const FLAGS = { strong: "too strong", dead: "dead" };

export function sentenceCase(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "poolSize" as "Pool size", and "double-defeat" as "Double defeat". */
export function titleOf(key: string): string {
  return sentenceCase(spacedOut(key));
}

/** The players that the figures describe, and after them any opponents. */
export function playersOf({ request, patched }: PlayedTournament): readonly Player[] {
  const { players, opponents = [] } = patched ?? request;
  return [...players, ...opponents];
}

/** One row for each side. Of two, the second only mirrors the first. */
export function tellingSeats<Row extends { readonly seat: number }>(result: Sided, seats: readonly Row[]): Row[] {
  const sides = sideRows(result, seats);
  return sides.length === 2 && fairScore(result) === 1 / 2 ? [sides[0]] : sides;
}

export const entrantNames = ({ request }: PlayedTournament): string[] => distinctNames(request.players);
export const opponentNames = ({ request }: PlayedTournament): string[] =>
  distinctNames(request.opponents ?? []).map((name, at) => (isIncomplete(request, at) ? `${name} (incomplete)` : name));

/** A search's result does not describe the game's metrics, so there they go by their names. */
const metricsIn = (result: Reported): Pick<PlayedTournament, "metrics"> => (isTournament(result) ? result : {});

export function metricTitle(result: Reported, name: string): string {
  return sentenceCase(metricLabel(metricsIn(result), name));
}

export function metricUnit(result: Reported, name: string): Unit {
  return metricsIn(result).metrics?.[name]?.isShare ? SHARE : PLAIN;
}

export function bandTitle(result: Reported, { band, metric }: BandCheck): string {
  if (metric === undefined) return titleOf(band);
  return band === "itemEffect"
    ? `Item effect on ${metricLabel(metricsIn(result), metric)}`
    : metricTitle(result, metric);
}

export function bandUnit(result: Reported, { band, metric }: BandCheck): Unit {
  if (metric !== undefined) return metricUnit(result, metric);
  return band === "length" ? PLAIN : band === "itemEffect" ? POINTS : SHARE;
}

/** How a change of the result's `measure` is written, and what it is a change of. Nothing where `rows` have no `value`. */
export function measureWording(
  { measure }: Pick<PlayedTournament, "measure">,
  rows: readonly { readonly value?: unknown }[] = [],
): { readonly unit: Unit; readonly title: string; readonly words: string } | undefined {
  if (!measure || !rows.some(({ value }) => value)) return undefined;
  const remarks = [measure.isShare && "in percentage points", measure.better === "lower" && "where less is better"];
  return {
    unit: measure.isShare ? POINTS : AMOUNT,
    title: sentenceCase(measure.label ?? spacedOut(measure.by)),
    words: [measureLabel(measure), ...remarks.filter(Boolean)].join(", "),
  };
}

/** Whether the players differ in their bots, which is when a report names them. */
export function botsDiffer(result: PlayedTournament): boolean {
  return new Set(playersOf(result).map(({ bot }) => bot)).size > 1;
}

function fieldsInWords(fields: object): string {
  return Object.entries(fields)
    .flatMap((entry) => (entry[0] === "tags" && isObject(entry[1]) ? Object.entries(entry[1]) : [entry]))
    .filter(([key, value]) => value !== 0 && value !== undefined && key !== "adjective" && key !== "onlyOne")
    .map(([key, value]) => `${key} ${isObject(value) ? `(${inWords(value)})` : inWords(value)}`)
    .join(", ");
}

/** A list of objects has a row for each seat, unless it is a team's members or waves. */
export function inWords(value: unknown): string {
  if (value === null || value === undefined) return "none";
  if (!Array.isArray(value)) return isObject(value) ? fieldsInWords(value) : String(value);
  if (value.some((each) => Array.isArray(each) || "unit" in Object(each))) return referencesText(value);
  if (!value.some(isObject)) return value.join(" and ") || "none";
  const bySeat = value.map((fields, seat) => [fieldsInWords(fields), seat]).filter(([words]) => words !== "");
  return bySeat.map(([words, seat]) => `${words} for seat ${seat}`).join("; ") || "none";
}

/** How much was played. */
function extentOf(result: Reported): string {
  if (isTuning(result)) return `tuning, checked on ${count(result.after.battles)} battles`;
  if (isBuilds(result)) return `${pluralize(result.tried, "build")} tried in ${count(result.battles)} battles`;
  const { request, rounds, battles } = result;
  if (request.rounds === "exact")
    return `exact, over ${shortfallOf(result) ? "" : "all "}${formatNumber(rounds)} deals`;
  const unit = request.schedule === "knockout" ? "bracket" : "round";
  return pluralize(battles, "battle") + (rounds === battles ? "" : ` in ${pluralize(rounds, unit)}`);
}

/** Which game was played, by whom and how much. */
export function datelineOf(result: Reported): string {
  const { game, players, opponents, seed } = result.request;
  const entrants = pluralize(players.length, "entrant");
  const field = opponents
    ? `${entrants} against ${pluralize(opponents.length, "opponent")}`
    : players.length === 1
      ? "mirror match"
      : entrants;
  const played = "units" in result ? `${field}, played by ${botsText(result)}` : field;
  return [`${game}${"patched" in result ? " as patched" : ""}`, played, extentOf(result), `seed ${quoted(seed)}`].join(
    " · ",
  );
}

/** For the result of a job that is still running or was cancelled: how much of it there is. */
export function shortfallOf(result: Reported): string | undefined {
  if (!isTournament(result) || result.precision?.met) return undefined;
  const { request, rounds, seats } = result;
  if (request.rounds === "exact") {
    const isSolved = seats.every(({ score }) => score.low === score.high);
    return isSolved ? undefined : `Only ${pluralize(rounds, "deal")} were solved, so the figures are not exact.`;
  }
  if (rounds >= request.rounds) return undefined;
  return `These figures come from ${formatNumber(rounds)} of the ${pluralize(request.rounds, "round")} asked for.`;
}
