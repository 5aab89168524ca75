/** Which values a request lets a tuning change, and how far. */
import {
  type Address,
  type Cell,
  cellsAt,
  OPTION,
  type Owner,
  ownersOf,
  sizeOf,
  sizeOfCell,
  TABLES,
} from "../../core/cells.ts";
import { loneTerm, lowestRoll, shiftedDice } from "../../core/dice.ts";
import { pointerTo, refuse } from "../../core/errors.ts";
import { type FieldValue, type GameFields, MAX_NUMBER, stepFor } from "../../core/fields.ts";
import type { Game } from "../../core/game.ts";
import { findRow, type Holder, ITEMS, isEntrants, OPPONENTS, PLAYERS, rowsOf } from "../../core/lists.ts";
import { median } from "../../core/statistics/median.ts";
import { rounded } from "../../core/statistics/rounding.ts";
import { unknownName } from "../../core/suggest.ts";
import { formatList, quoted } from "../../core/text.ts";
import { spend, sumOf } from "../../core/work.ts";
import { usersOf } from "../owners.ts";
import { refuseGuess } from "../preview.ts";
import type { FullTournamentRequest, Range, Tuning } from "../request.ts";
import { groupedBy, traitOf } from "../traits.ts";
import { distanceFrom } from "../verdict.ts";
import type { Edit } from "./result.ts";

/** A cell that a tuning could change. */
interface Place extends Cell {
  /** The word in `tuning.vary` that opens it: its list, or the option or the table itself. */
  readonly group: string;
  /** The number that steps start from: the value, or the option that a `null` stands for. */
  readonly origin: number;
  readonly step: number;
  /** The largest size in its column, outliers apart, and the median among the rows that have one. */
  readonly scale: number;
  readonly typical: number;
  /** Whether it is a fighter's hit points, without which there is no battle to balance. */
  readonly isVital: boolean;
}

/** A value that the request has opened. Its settings are whole numbers of steps, and 0 leaves it as it is. */
export interface Parameter extends Place {
  /** Its row as `kind index`, or else the cell itself. */
  readonly owner: string;
  readonly least: number;
  readonly most: number;
  /** Whether its settings are alternatives, each one step from the value as it is. */
  readonly isChoice: boolean;
  readonly isRanged?: boolean;
  /** Whether it was put right with a guessed value, and so is the first thing to adjust. */
  readonly isGuessed?: boolean;
  /** The entrants that use its row. */
  readonly users?: readonly string[];
  /** For the count or the sides of dice: how many steps a setting counts as, and how it changes dice that are edited already. */
  readonly part?: { readonly weight: number; within(dice: FieldValue, setting: number): string };
  valueAt(setting: number): FieldValue;
}

/** By parameter. */
export type Settings = readonly number[];

/** The key of `tuning.ranges` that holds the options' ranges. */
const OPTIONS = "config";

/** What a place and a parameter cost, going by the memory that they take. */
const PLACE_WORK = 500;
export const PARAMETER_WORK = 600;

const MAX_DICE_STEPS = 100;
/** A group of this many has a median of its own. */
const MIN_GROUP = 3;

/** Tukey's fence, in interquartile ranges. */
const FAR_OUT = 3;
/** A value this many times below its column's, as a rat's hit points are among dragons', needs a finer step than theirs. */
const DWARFED = 5;

/** The median of a column's values, and the largest size among them that is not far out by Tukey's rule. */
function spreadOf(values: readonly number[]): Pick<Place, "typical" | "scale"> {
  const given = values.filter(Boolean);
  const sizes = given.map(Math.abs).sort((a, b) => a - b);
  const [lower, upper] = [0.25, 0.75].map((share) => sizes[Math.floor(share * (sizes.length - 1))]);
  // Where most values are equal, the quartiles are too, and say nothing of how far a value may be.
  const fence = upper + FAR_OUT * (upper - lower || upper);
  return { typical: median(given), scale: sizes.findLast((size) => size <= fence) ?? 0 };
}

const groupOf = ({ list, name, field }: Cell): string => (list === TABLES ? name : (list ?? field));
export const keyOf = ({ path }: Pick<Cell, "path">): string => pointerTo(...path);

/** By key. A cell's peers are its column, or the rest of its table. An item's typical value is its group's. */
function placesOf(game: Game, request: FullTournamentRequest, owners: readonly Owner[]): Map<string, Place> {
  const { fields } = game;
  const slots = fields.slots?.stats && (request.config as { slots: Record<string, { stats: string[] }> }).slots;
  const fitsSlot = ({ list, index, field }: Cell): boolean =>
    !slots || list !== ITEMS || slots[String(rowsOf(request, list)[Number(index)].slot)].stats.includes(field);
  const cells = owners.flatMap((owner) => {
    const own = owner.cells().filter(({ description: { type, choices } }) => type !== "text" || choices);
    spend(PLACE_WORK * own.length);
    return own;
  });
  const columnOf = (cell: Cell): string => `${cell.kind} ${groupOf(cell)} ${cell.list === TABLES ? "" : cell.field}`;
  const sizes = new Map(cells.map((cell): [string, number[]] => [columnOf(cell), []]));
  for (const cell of cells) sizes.get(columnOf(cell))?.push(sizeOfCell(fields, request, cell));
  const columns = new Map([...sizes].map(([key, each]) => [key, { ...spreadOf(each), step: stepFor(each) }]));
  const kinOf = ({ list, index, field }: Cell): string => {
    const row = list === ITEMS && request.groupBy ? rowsOf(request, list)[Number(index)] : undefined;
    return row
      ? JSON.stringify([field, ...["slot", ...(request.groupBy ?? [])].map((name) => traitOf(row, name))])
      : "";
  };
  const kin = groupedBy(request.groupBy ? cells.filter((cell) => cell.value && kinOf(cell)) : [], kinOf);
  const typicals = new Map(
    kin
      .filter(({ length }) => length >= MIN_GROUP)
      .map((group) => [kinOf(group[0]), median(group.map(({ value }) => sizeOf(value)))]),
  );
  const statStep = game.items?.statStep?.(request.config);
  const places = cells.filter(fitsSlot).map((cell): [string, Place] => {
    const column = columns.get(columnOf(cell)) as Pick<Place, "typical" | "scale" | "step">;
    const shared = cell.list !== null && !isEntrants(cell.list) ? statStep : undefined;
    const origin = sizeOfCell(fields, request, cell);
    const isDwarfed = origin !== 0 && DWARFED * Math.abs(origin) < Math.abs(column.typical);
    const suited = isDwarfed ? Math.min(column.step, stepFor([origin])) : column.step;
    const step = cell.description.step ?? shared ?? suited;
    const typical = typicals.get(kinOf(cell)) ?? column.typical;
    const isVital =
      cell.field === "hp" && cell.list !== null && (isEntrants(cell.list) || !!fields.lists?.[cell.list]?.isCounted);
    // There may be 100,000 cells, and a copy of each would take several times the memory.
    return [keyOf(cell), Object.assign(cell, column, { step, typical, group: groupOf(cell), origin, isVital })];
  });
  return new Map(places);
}

/** The other values of something that is not stepped. An option that is off is tried at 0. */
function alternativesOf({ description, value: from }: Place): readonly FieldValue[] | null {
  if (description.type === "boolean") return [!from];
  if (description.choices) return description.choices.filter((choice) => choice !== from);
  return from === null && description.nullable && !description.inherits ? [0] : null;
}

/** Without a range, a value keeps its sign, and moves by at most `maxChange` of its size. */
function defaultRange(origin: number, size: number, maxChange = Number.POSITIVE_INFINITY): Range {
  const reach = size === 0 ? Number.POSITIVE_INFINITY : maxChange * Math.abs(size);
  return [origin < 0 ? origin - reach : Math.max(0, origin - reach), origin + reach];
}

function parameterOf(place: Place, range: Range | undefined, tuning: Tuning): Parameter {
  spend(PARAMETER_WORK);
  const { description, value: from } = place;
  const owner = `${place.kind} ${place.index ?? keyOf(place)}`;
  const alternatives = range ? null : alternativesOf(place);
  if (alternatives) {
    const valueAt = (setting: number): FieldValue => alternatives[setting - 1] ?? from;
    return { ...place, owner, least: 0, most: alternatives.length, isChoice: true, valueAt };
  }
  const { min = -MAX_NUMBER, max = MAX_NUMBER, integer, decimals = 8 } = description;
  const isDice = typeof from === "string";
  // Dice are stepped by their lowest roll, which is a whole number.
  const origin = isDice ? lowestRoll(from) : place.origin;
  const scale = integer || isDice ? 1 : Number(`1e${decimals}`);
  const step = Math.max(1 / scale, rounded(tuning.step ?? place.step, scale));
  const [lowest, highest] = range ?? defaultRange(origin, place.origin, tuning.maxChange);
  const alive = place.isVital && !range ? Math.min(1, step, origin) : min;
  const low = Math.ceil(rounded(Math.max(min, lowest, alive) * scale, 1e3)) / scale;
  const high = Math.floor(rounded(Math.min(max, highest) * scale, 1e3)) / scale;
  // A range's end can be reached by a short last step. Other limits are not worth an odd value.
  const stepsTo = (end: number): number => {
    const steps = rounded((end - origin) / step, 1e6);
    return Math.sign(steps) * (range ? Math.ceil(Math.abs(steps)) : Math.floor(Math.abs(steps))) + 0;
  };
  function valueAt(setting: number): FieldValue {
    const value = Math.min(high, Math.max(low, rounded(origin + setting * step, scale)));
    return setting === 0 ? from : isDice ? shiftedDice(from, value - origin) : value;
  }
  const isRanged = range !== undefined;
  return { ...place, owner, step, least: stepsTo(low), most: stepsTo(high), isChoice: false, isRanged, valueAt };
}

/** The count and the sides of dice. A limit is on their mean, which it could not hold if all three parts moved. */
function diceParameters(bonus: Parameter, { maxChange, keepOrder }: Tuning): Parameter[] {
  const { value, origin: mean, typical, isRanged } = bonus;
  const term = typeof value === "string" && loneTerm(value);
  if (!term || bonus.isChoice) return [];
  if (isRanged || maxChange !== undefined || keepOrder !== undefined) return [];
  const { count, sides } = term;
  const parts = [
    { origin: count, step: 1, least: 1, weight: (sides + 1) / 2, pattern: /\d*(?=\s*d)/i },
    { origin: sides, step: 2, least: 2, weight: count, pattern: /(?<=d\s*)\d+/i },
  ];
  return parts.map(({ origin, step, least, weight, pattern }) => {
    const within = (dice: FieldValue, setting: number): string =>
      String(dice).replace(pattern, `${origin + setting * step}`);
    return {
      ...bonus,
      origin,
      step,
      scale: origin,
      typical: origin + (step * (typical - mean)) / weight,
      part: { weight, within },
      least: Math.min(0, Math.ceil((least - origin) / step)),
      most: MAX_DICE_STEPS,
      valueAt: (setting) => (setting === 0 ? value : within(value, setting)),
    };
  });
}

/** Finds the places at an address, or those of the row or the table that a key names. */
type Finder = (key: string | Address, at: string) => Place[];

function finderOf(owners: readonly Owner[], places: ReadonlyMap<string, Place>): Finder {
  const named = owners.filter(({ list, kind }) => list !== null && list !== kind);
  const nouns = formatList([...new Set(named.map(({ kind }) => kind))].sort(), "or");
  return (key, at) => {
    const isKey = typeof key === "string";
    const cells = isKey
      ? named[findRow(nouns, named, key, at)].cells()
      : cellsAt(owners, key, (part) => `${at}/${part}`);
    return cells.flatMap((cell) => places.get(keyOf(cell)) ?? []);
  };
}

function rangesByPlace({ ranges = {} }: Tuning, places: readonly Place[], find: Finder): Map<Place, Range> {
  const byPlace = new Map<Place, Range>();
  for (const [key, byField] of Object.entries(ranges)) {
    const at = pointerTo("tuning", "ranges", key);
    const owned = key === OPTIONS ? places.filter(({ kind, list }) => kind === OPTION || kind === list) : find(key, at);
    const numbers = owned.filter((place) => place.description.type === "number" && !alternativesOf(place));
    const nameOf = (place: Place): string => (key === OPTIONS ? place.group : place.field);
    for (const [field, range] of Object.entries(byField)) {
      const named = numbers.filter((place) => nameOf(place) === field);
      if (named.length === 0)
        refuse(at + pointerTo(field), unknownName("number", field, [...new Set(numbers.map(nameOf))]));
      const { min = -MAX_NUMBER, max = MAX_NUMBER, integer } = named[0].description;
      const [low, high] = [Math.max(min, range[0]), Math.min(max, range[1])];
      if ((integer ? Math.ceil(low) : low) > high) {
        refuse(
          at + pointerTo(field),
          `No value is in this range: ${quoted(field)} takes ${integer ? "whole " : ""}numbers from ${min} to ${max}.`,
        );
      }
      for (const place of named) byPlace.set(place, range);
    }
  }
  return byPlace;
}

const LIST_BY_BAND: Readonly<Record<string, string>> = {
  playerScore: PLAYERS,
  matchupScore: PLAYERS,
  encounterScore: OPPONENTS,
  encounters: OPPONENTS,
  timeoutRate: OPPONENTS,
};

/** Whether any of these entrants has a stat to tune. A team that gives none is tuned through the rows that it names. */
export function hasStats({ player }: GameFields, request: Holder, list: string): boolean {
  return rowsOf(request, list).some((row) =>
    Object.entries(player).some(([stat, field]) => !field.isEffort && (row[stat] ?? field.default) !== undefined),
  );
}

/** What a request that does not say varies: the lists that its bands are about. A game with no lists must be told. */
export function defaultVary(fields: GameFields, request: Holder & Pick<FullTournamentRequest, "bands">): string[] {
  if (!fields.lists) return [];
  const hasRows = (list: string): boolean => rowsOf(request, list).length > 0;
  const own = Object.keys(fields.lists).filter(hasRows);
  const general = own.length > 0 ? own : [PLAYERS];
  const about = Object.keys(request.bands ?? {}).flatMap((band) => {
    // Beside the opponents' own bands, the general ones on means are about the opponents too.
    const isMean = band === "length" || band === "metrics";
    const list = LIST_BY_BAND[isMean && request.bands?.encounters ? "encounters" : band];
    return list && hasStats(fields, request, list) ? list : general;
  });
  return about.length > 0 ? [...new Set(about)] : general;
}

/** A range opens its field, whatever `vary` says, and so do the addresses in `also`. A lock closes what it names. */
function survey(game: Game, request: FullTournamentRequest, also: readonly Address[]) {
  const { tuning = {}, groupBy = [], cost } = request;
  const owners = ownersOf(game.fields, request);
  const byKey = placesOf(game, request, owners);
  const places = [...byKey.values()];
  const find = finderOf(owners, byKey);
  const groups = [...new Set(places.map(({ group }) => group))];
  // What a row is, and where it belongs, is no amount to adjust. Nor is a row given a stat that it lacks.
  const isIdentity = ({ list, field, description: { type, choices } }: Place): boolean =>
    field === tuning.keepOrder ||
    (list === ITEMS && (field === cost || groupBy.includes(field))) ||
    (list !== null && (type === "boolean" || choices !== undefined));
  const isLacking = ({ list, value, description }: Place): boolean =>
    game.fields.lists?.[String(list)]?.isSparse ? !value : value === null && !description.nullable;
  const isUsual = (place: Place): boolean => !isIdentity(place) && !isLacking(place) && !place.description.isEffort;
  function opened(part: string | Address, index: number): Place[] {
    const at = `/tuning/vary/${index}`;
    if (typeof part !== "string") return find(part, at).filter((place) => part.field !== undefined || isUsual(place));
    if (tuning.vary && !groups.includes(part)) refuse(at, unknownName("part to vary", part, groups));
    return places.filter((place) => place.group === part && isUsual(place));
  }
  const open = new Set([...(tuning.vary ?? defaultVary(game.fields, request)), ...also].flatMap(opened));
  const locked = new Set(tuning.lock?.flatMap((key, index) => find(key, `/tuning/lock/${index}`)));
  const ranges = rangesByPlace(tuning, places, find);
  for (const [place, range] of ranges) {
    if (!locked.has(place) || distanceFrom(place.origin, range) === 0) continue;
    refuse("/tuning/lock", `${quoted(place.name)} is locked, so its ${place.field} cannot be moved into its range.`);
  }
  const users = usersOf(game.fields, request);
  const parameters = places
    .filter((place) => !locked.has(place) && (ranges.has(place) || open.has(place)))
    .map((place) => parameterOf(place, ranges.get(place), tuning))
    .map((parameter) => Object.assign(parameter, { users: users.get(parameter.owner) }))
    .flatMap((parameter) => [parameter, ...diceParameters(parameter, tuning)]);
  return { parameters, groups, hasLocks: locked.size > 0 };
}

export function openParameters(game: Game, request: FullTournamentRequest, also: readonly Address[] = []): Parameter[] {
  return survey(game, request, also).parameters;
}

/** Throws `InputError` where there are none. */
export function parametersOf(game: Game, request: FullTournamentRequest): Parameter[] {
  refuseGuess(request);
  const { parameters, groups, hasLocks } = survey(game, request, []);
  if (parameters.length > 0) return parameters;
  return hasLocks
    ? refuse("/tuning/lock", "Everything that may vary is locked, so there is nothing to tune.")
    : refuse("/tuning/vary", `Expected what may change: any of ${formatList(groups.map(quoted))}.`);
}

export function clamped({ least, most }: Pick<Parameter, "least" | "most">, setting: number): number {
  return Math.min(most, Math.max(least, setting));
}

export function stepsOf({ isChoice, part }: Parameter, setting: number): number {
  return isChoice ? Math.min(1, setting) : Math.round((part?.weight ?? 1) * Math.abs(setting));
}

/** One for each cell that changes. */
export function editsOf(parameters: readonly Parameter[], settings: Settings): Edit[] {
  const moved = settings.flatMap((setting, at) => (setting === 0 ? [] : at));
  return groupedBy(moved, (at) => keyOf(parameters[at])).map((parts) => {
    const { kind, index, name, field, value: from } = parameters[parts[0]];
    const to = parts.reduce(
      (now, at) => parameters[at].part?.within(now, settings[at]) ?? parameters[at].valueAt(settings[at]),
      from,
    );
    return { kind, index, name, field, from, to, steps: sumOf(parts, (at) => stepsOf(parameters[at], settings[at])) };
  });
}
