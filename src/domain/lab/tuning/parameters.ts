/** Which values a request lets a tuning change, and how far. */

import { DICE, diceOf, isAmount, meanRoll } from "../../core/dice.ts";
import { pointerTo, refuse } from "../../core/errors.ts";
import {
  type Field,
  type Fields,
  type FieldValue,
  MAX_NUMBER,
  optionOf,
  stepFor,
  withOption,
} from "../../core/fields.ts";
import type { Game } from "../../core/game.ts";
import { rounded } from "../../core/statistics/rounding.ts";
import { unknownName } from "../../core/suggest.ts";
import { targetOf } from "../../core/targets.ts";
import { formatList, quoted } from "../../core/text.ts";
import type { FullTournamentRequest, Range, Tuning } from "../request.ts";
import { distanceFrom } from "../verdict.ts";
import type { Edit } from "./result.ts";

type Row = Readonly<Record<string, unknown>>;

/** One value of a request that a tuning could change. */
interface Place extends Pick<Edit, "kind" | "index" | "name" | "field" | "from"> {
  /** The word in `tuning.vary` that opens it. */
  readonly group: string;
  readonly description: Field;
  /** The number that steps start from: the value, or the option that a `null` stands for. */
  readonly origin: number;
  readonly step: number;
  /** The largest size that this stat has in its list, outliers apart, and its median among those that have it. */
  readonly scale: number;
  readonly typical: number;
}

/** A value that the request has opened. Its settings are whole numbers of steps, and 0 leaves it as it is. */
export interface Parameter extends Place {
  /** Its item, player or seat as `kind index`, or its option. */
  readonly owner: string;
  readonly least: number;
  readonly most: number;
  /** Whether its settings are alternatives, each one step from the value as it is. */
  readonly isChoice: boolean;
  valueAt(setting: number): FieldValue;
}

/** By parameter. */
export type Settings = readonly number[];

/** The key of `tuning.ranges` that holds the options' ranges. */
const OPTIONS = "config";

/** Tukey's fence, in interquartile ranges. */
const FAR_OUT = 3;

const KINDS: Readonly<Record<string, string>> = { items: "item", players: "player", opponents: "opponent" };

/** The items, players or opponents, or the rows of an option that has one for each seat. */
export function rowsOf(request: FullTournamentRequest, group: string): readonly Row[] {
  const holder = group === "players" || group === "opponents" ? request : request.config;
  return ((holder as Row)[group] ?? []) as readonly Row[];
}

/** Dice are tuned by the number that is added to them. */
function shiftedDice(dice: FieldValue, by: number): FieldValue {
  const [, count, sides, sign, bonus = 0, least, most] = DICE.exec(String(dice)) ?? [];
  if (least !== undefined) return `${Number(least) + by}-${Number(most) + by}`;
  const added = Number(`${sign ?? ""}${bonus}`) + by;
  return `${count}d${sides}${added > 0 ? "+" : ""}${added || ""}`;
}

/** A number itself, the mean roll of dice, and 0 for anything else. */
export function sizeOf(value: unknown): number {
  return isAmount(value) ? meanRoll(value) : 0;
}

/** The median of a column's values, and the largest size among them that is not far out by Tukey's rule. */
function spreadOf(values: readonly number[]): Pick<Place, "typical" | "scale"> {
  const given = values.filter(Boolean).sort((a, b) => a - b);
  const sizes = given.map(Math.abs).sort((a, b) => a - b);
  const [lower, upper] = [0.25, 0.75].map((share) => sizes[Math.floor(share * (sizes.length - 1))]);
  // Where most values are equal, the quartiles are too, and say nothing of how far a value may be.
  const fence = upper + FAR_OUT * (upper - lower || upper);
  return { typical: given[given.length >> 1] ?? 0, scale: sizes.findLast((size) => size <= fence) ?? 0 };
}

function rowPlaces(game: Game, request: FullTournamentRequest, group: string, fields: Fields, step?: number): Place[] {
  const rows = rowsOf(request, group);
  const columns = Object.entries(fields).map(([field, description]) => {
    const { inherits } = description;
    const inherited = inherits && optionOf(request.config, inherits, game.fields.options[inherits]);
    const origins = rows.map((row) => sizeOf(row[field] ?? inherited));
    return { field, description, origins, ...spreadOf(origins), step: description.step ?? step ?? stepFor(origins) };
  });
  return rows.flatMap((row, index) =>
    columns.map(({ origins, ...column }) => ({
      ...column,
      kind: KINDS[group] ?? group,
      index,
      name: String(row.name ?? `Seat ${index}`),
      group,
      from: (row[column.field] ?? null) as FieldValue,
      origin: origins[index],
    })),
  );
}

function placesOf(game: Game, request: FullTournamentRequest): Place[] {
  const { item = {}, player, perSeat = {}, options, slots } = game.fields;
  const { config } = request;
  const step = game.items?.statStep?.(config);
  const given = (config as { slots: Record<string, { stats: string[] }> }).slots;
  const fitsSlot = ({ index, field }: Place): boolean =>
    !slots?.stats || given[String(rowsOf(request, "items")[Number(index)].slot)].stats.includes(field);
  return [
    ...Object.entries(perSeat).flatMap(([group, { fields }]) => rowPlaces(game, request, group, fields, step)),
    ...Object.entries(options).map(([field, description]): Place => {
      const from = optionOf(config, field, description) ?? null;
      const origin = sizeOf(from);
      const size = { origin, scale: Math.abs(origin), typical: origin, step: description.step ?? stepFor([origin]) };
      return { kind: "option", index: null, name: "Rules", field, group: field, from, description, ...size };
    }),
    ...["players", "opponents"].flatMap((group) => rowPlaces(game, request, group, player)),
    ...rowPlaces(game, request, "items", item, step).filter(fitsSlot),
  ].filter(({ description: { type, choices } }) => type !== "text" || choices);
}

/** The other values of something that is not stepped. An option that is off is tried at 0. */
function alternativesOf({ description, from }: Place): readonly FieldValue[] | null {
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
  const { description, from } = place;
  const owner = `${place.kind} ${place.index ?? place.field}`;
  const alternatives = range ? null : alternativesOf(place);
  if (alternatives) {
    const valueAt = (setting: number): FieldValue => alternatives[setting - 1] ?? from;
    return { ...place, owner, least: 0, most: alternatives.length, isChoice: true, valueAt };
  }
  const { min = -MAX_NUMBER, max = MAX_NUMBER, integer, decimals = 8 } = description;
  const isDice = typeof from === "string";
  // Dice are stepped by their lowest roll, which is a whole number.
  const origin = isDice ? diceOf(from).count + diceOf(from).bonus : place.origin;
  const scale = integer || isDice ? 1 : Number(`1e${decimals}`);
  const step = Math.max(1 / scale, rounded(tuning.step ?? place.step, scale));
  const [lowest, highest] = range ?? defaultRange(origin, place.origin, tuning.maxChange);
  const low = Math.ceil(rounded(Math.max(min, lowest) * scale, 1e3)) / scale;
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
  return { ...place, owner, step, least: stepsTo(low), most: stepsTo(high), isChoice: false, valueAt };
}

/** Finds the places of the item, player or opponent that a key names. */
function ownerFinder(request: FullTournamentRequest, places: readonly Place[]): (key: string, at: string) => Place[] {
  const owners = Object.keys(KINDS).flatMap((group) =>
    rowsOf(request, group).map(({ id, name }, index) => ({ id: id as string, name: String(name), group, index })),
  );
  return (key, at) => {
    const owner = owners[targetOf(owners[0].group === "items" ? "item or player" : "player", owners, key, at)];
    return places.filter(({ group, index }) => group === owner.group && index === owner.index);
  };
}

function rangesByPlace(request: FullTournamentRequest, places: readonly Place[]): Map<Place, Range> {
  const ownedBy = ownerFinder(request, places);
  const byPlace = new Map<Place, Range>();
  for (const [key, byField] of Object.entries(request.tuning?.ranges ?? {})) {
    const at = pointerTo("tuning", "ranges", key);
    const owned = key === OPTIONS ? places.filter(({ group }) => !Object.hasOwn(KINDS, group)) : ownedBy(key, at);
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

const GROUP_BY_BAND: Readonly<Record<string, string>> = {
  playerScore: "players",
  matchupScore: "players",
  encounterScore: "opponents",
};

/** The lists that the bands are about. A game that has no items at all must be told. */
function defaultVary({ items }: Game, { bands = {} }: FullTournamentRequest, groups: readonly string[]): string[] {
  if (!items || items.areTunedAlone) return ["items"];
  const general = groups.includes("items") ? "items" : "players";
  const about = Object.keys(bands).map((band) => groups.find((group) => group === GROUP_BY_BAND[band]) ?? general);
  return about.length > 0 ? about : [general];
}

/** A range opens its field, whatever `vary` says. A lock closes all of an item's or a player's. */
export function parametersOf(game: Game, request: FullTournamentRequest): Parameter[] {
  const { tuning = {} } = request;
  const places = placesOf(game, request);
  const groups = [...new Set(places.map(({ group }) => group))];
  tuning.vary?.forEach((group, index) => {
    if (!groups.includes(group)) refuse(`/tuning/vary/${index}`, unknownName("part to vary", group, groups));
  });
  const vary = tuning.vary ?? defaultVary(game, request, groups);
  const ownedBy = ownerFinder(request, places);
  const locked = new Set(tuning.lock?.flatMap((key, index) => ownedBy(key, `/tuning/lock/${index}`)));
  const ranges = rangesByPlace(request, places);
  for (const [place, range] of ranges) {
    if (!locked.has(place) || distanceFrom(place.origin, range) === 0) continue;
    refuse("/tuning/lock", `${quoted(place.name)} is locked, so its ${place.field} cannot be moved into its range.`);
  }
  // An item is not given a stat that it lacks, and the order that is kept is not itself a thing to change.
  const isOpen = ({ group, field, from }: Place): boolean =>
    vary.includes(group) && field !== tuning.keepOrder && (group !== "items" || Boolean(from));
  const parameters = places
    .filter((place) => !locked.has(place) && (ranges.has(place) || isOpen(place)))
    .map((place) => parameterOf(place, ranges.get(place), tuning));
  if (parameters.length > 0) return parameters;
  return locked.size > 0
    ? refuse("/tuning/lock", "Everything that may vary is locked, so there is nothing to tune.")
    : refuse("/tuning/vary", `Expected what may change: any of ${formatList(groups.map(quoted))}.`);
}

export function clamped({ least, most }: Pick<Parameter, "least" | "most">, setting: number): number {
  return Math.min(most, Math.max(least, setting));
}

export function stepsOf({ isChoice }: Parameter, setting: number): number {
  return isChoice ? Math.min(1, setting) : Math.abs(setting);
}

export function editsOf(parameters: readonly Parameter[], settings: Settings): Edit[] {
  return parameters.flatMap((parameter, at) => {
    if (settings[at] === 0) return [];
    const { kind, index, name, field, from } = parameter;
    return {
      kind,
      index,
      name,
      field,
      from,
      to: parameter.valueAt(settings[at]),
      steps: stepsOf(parameter, settings[at]),
    };
  });
}

function withEdit(game: Game, request: FullTournamentRequest, { kind, index, field, to }: Edit): FullTournamentRequest {
  const { config } = request;
  if (index === null) return { ...request, config: withOption(config, field, game.fields.options[field], to) };
  const group = Object.keys(KINDS).find((each) => KINDS[each] === kind) ?? kind;
  const rows = rowsOf(request, group);
  const changed = { [group]: rows.with(index, { ...rows[index], [field]: to }) };
  return kind === "player" || kind === "opponent"
    ? { ...request, ...changed }
    : { ...request, config: { ...config, ...changed } };
}

export function withEdits(game: Game, request: FullTournamentRequest, edits: readonly Edit[]): FullTournamentRequest {
  return edits.reduce((edited, edit) => withEdit(game, edited, edit), request);
}
