/** Which values a request lets a tuning change, and how far. */

import { pointerTo, refuse } from "../../core/errors.ts";
import type { Design, Game } from "../../core/game.ts";
import { rounded } from "../../core/statistics/rounding.ts";
import { stepFor } from "../../core/step.ts";
import { unknownName } from "../../core/suggest.ts";
import { type Target, targetOf } from "../../core/targets.ts";
import { formatList, quoted } from "../../core/text.ts";
import type { FullTournamentRequest, Range } from "../request.ts";
import type { Edit } from "./result.ts";

type Value = Edit["to"];

/** One value that a tuning may change. */
export interface Knob extends Pick<Edit, "kind" | "index" | "name" | "field" | "from"> {
  /** The word in `tuning.vary` that opens it. */
  readonly group: string;
  /** Its place in the request. */
  readonly path: readonly (string | number)[];
  /** The other values that it can take, each one step away, where it is not a number to be stepped. */
  readonly choices?: readonly Value[];
  /** Where stepping starts, if `from` is `null` because it stands for some other number. */
  readonly origin?: number;
  readonly step: number;
  /** How far from 0 it may be, where the request's own checks are too slow to ask. */
  readonly limit?: number;
}

/** A knob that a request has opened. Its settings are whole numbers, and 0 leaves it as it is. */
export interface Dial extends Knob {
  readonly least: number;
  readonly most: number;
  valueAt(setting: number): Value;
}

/** By dial. */
export type Settings = readonly number[];

export interface Move {
  readonly dial: number;
  readonly to: number;
}

export function clamped({ least, most }: Dial, setting: number): number {
  return Math.min(most, Math.max(least, setting));
}

export function stepsOf(dial: Dial, setting: number): number {
  return dial.choices ? Math.min(1, setting) : Math.abs(setting);
}

export function totalSteps(dials: readonly Dial[], settings: Settings): number {
  return settings.reduce((steps, setting, at) => steps + stepsOf(dials[at], setting), 0);
}

/** The key of `tuning.ranges` that holds the options' ranges. */
const OPTIONS = "config";

function fieldsOf(holder: object): Record<string, unknown> {
  return holder as Record<string, unknown>;
}

/** A player's `null` stands for the option that all players share, as `speed` does for `playerSpeed`. */
function playerKnobs(game: Game, { players, config }: Design): Knob[] {
  return Object.keys(game.schemas.player).flatMap((field) => {
    const shared = fieldsOf(config)[`player${field[0].toUpperCase()}${field.slice(1)}`];
    const own = players.map((player) => fieldsOf(player)[field] as number | null);
    const origins = own.map((value) => value ?? shared);
    if (!origins.every((origin) => typeof origin === "number")) return [];
    const step = stepFor(origins);
    return players.map(({ name }, index): Knob => {
      const place = { kind: "player", index, name, field, group: "players", path: ["players", index, field] } as const;
      return { ...place, from: own[index], origin: origins[index], step };
    });
  });
}

/** The words that an option can be, as its schema lists them. */
function wordsFor(game: Game, option: string): readonly string[] {
  type Listing = { entries?: Record<string, { wrapped?: { options?: readonly string[] } }> };
  return (game.schemas.config as Listing).entries?.[option]?.wrapped?.options ?? [];
}

function optionKnobs(game: Game, { config }: Design): Knob[] {
  return Object.entries(config).flatMap(([field, from]): Knob[] => {
    const place = { kind: "option", index: null, name: "Rules", field, group: field, path: ["config", field] } as const;
    if (typeof from === "number") return [{ ...place, from, step: stepFor([from]) }];
    // An option that is off is tried at 0.
    if (from === null) return [{ ...place, from, step: 1, choices: [0] }];
    if (typeof from !== "string") return [];
    return [{ ...place, from, step: 1, choices: wordsFor(game, field).filter((word) => word !== from) }];
  });
}

function dialOf(knob: Knob, range: Range | undefined, step: number): Dial {
  const { choices, from } = knob;
  if (choices) return { ...knob, least: 0, most: choices.length, valueAt: (setting) => choices[setting - 1] ?? from };
  const origin = knob.origin ?? Number(from);
  const { limit = Number.POSITIVE_INFINITY } = knob;
  const [low, high] = (range ?? [Math.min(0, origin), limit]).map((end) =>
    rounded(Math.max(-limit, Math.min(limit, end)), 100),
  );
  const stepsTo = (end: number): number => {
    const steps = rounded((end - origin) / step, 1e6);
    return Math.sign(steps) * Math.ceil(Math.abs(steps)) + 0;
  };
  return {
    ...knob,
    least: stepsTo(low),
    most: stepsTo(high),
    valueAt: (setting) => (setting === 0 ? from : Math.min(high, Math.max(low, rounded(origin + setting * step, 100)))),
  };
}

/** Finds the knobs of the item or player that a key names. */
function ownerFinder(game: Game, setup: Design, knobs: readonly Knob[]): (key: string, at: string) => Knob[] {
  const items = (game.lab?.items(setup.config) ?? []).filter((item) => item !== null);
  const owners: Target[] = [...items, ...setup.players];
  return (key, at) => {
    const owner = targetOf(items.length > 0 ? "item or player" : "player", owners, key, at);
    const [kind, index] = owner < items.length ? ["item", owner] : ["player", owner - items.length];
    return knobs.filter((knob) => knob.kind === kind && knob.index === index);
  };
}

function rangesByKnob(
  ranges: Readonly<Record<string, Readonly<Record<string, Range>>>>,
  knobsOf: (key: string, at: string) => Knob[],
  options: readonly Knob[],
): Map<Knob, Range> {
  const byKnob = new Map<Knob, Range>();
  for (const [key, byField] of Object.entries(ranges)) {
    const owned = key === OPTIONS ? options : knobsOf(key, pointerTo("tuning", "ranges", key));
    const numbers = owned.filter(({ choices }) => !choices);
    const nameOf = (knob: Knob): string => (key === OPTIONS ? knob.group : knob.field);
    for (const [field, range] of Object.entries(byField)) {
      const named = numbers.filter((knob) => nameOf(knob) === field);
      const known = [...new Set(numbers.map(nameOf))];
      if (named.length === 0) refuse(pointerTo("tuning", "ranges", key, field), unknownName("number", field, known));
      for (const knob of named) byKnob.set(knob, range);
    }
  }
  return byKnob;
}

/** A range opens its field, whatever `vary` says. A lock closes all of an item's or a player's. */
export function dialsOf(game: Game, request: FullTournamentRequest): Dial[] {
  const { vary, lock = [], ranges = {}, step } = request.tuning ?? {};
  const knobs = [
    ...(game.lab?.knobs(request.config) ?? []),
    ...playerKnobs(game, request),
    ...optionKnobs(game, request),
  ];
  const groups = [...new Set(knobs.map(({ group }) => group))];
  vary?.forEach((group, index) => {
    if (!groups.includes(group)) refuse(`/tuning/vary/${index}`, unknownName("part to vary", group, groups));
  });

  const knobsOf = ownerFinder(game, request, knobs);
  const locked = new Set(lock.flatMap((key, index) => knobsOf(key, `/tuning/lock/${index}`)));
  const options = knobs.filter(({ kind }) => kind !== "item" && kind !== "player");
  const ranged = rangesByKnob(ranges, knobsOf, options);
  const dials = knobs
    .filter((knob) => !locked.has(knob) && (ranged.has(knob) || (vary ?? ["items"]).includes(knob.group)))
    .map((knob) => dialOf(knob, ranged.get(knob), step ?? knob.step));
  if (dials.length > 0) return dials;
  return locked.size > 0
    ? refuse("/tuning/lock", "Everything that may vary is locked, so there is nothing to tune.")
    : refuse("/tuning/vary", `Expected what may change: any of ${formatList(groups.map(quoted))}.`);
}

function replaced(holder: unknown, [key, ...rest]: Knob["path"], value: unknown): unknown {
  if (key === undefined) return value;
  const copy = fieldsOf(Array.isArray(holder) ? [...holder] : { ...(holder as object) });
  copy[key] = replaced(copy[key], rest, value);
  return copy;
}

/** The request with each dial's value at its setting. */
export function turned(
  request: FullTournamentRequest,
  dials: readonly Dial[],
  settings: Settings,
): FullTournamentRequest {
  return dials.reduce(
    (edited, dial, at) =>
      settings[at] === 0 ? edited : (replaced(edited, dial.path, dial.valueAt(settings[at])) as FullTournamentRequest),
    request,
  );
}
