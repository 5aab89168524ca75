/** Which values a request lets a tuning change, and how far. */

import { pointerTo, refuse } from "../../core/errors.ts";
import { type Fields, optionOf, stepFor } from "../../core/fields.ts";
import type { Design, Game } from "../../core/game.ts";
import { itemsOf } from "../../core/items.ts";
import { rounded } from "../../core/statistics/rounding.ts";
import { unknownName } from "../../core/suggest.ts";
import { type Target, targetOf } from "../../core/targets.ts";
import { formatList, quoted } from "../../core/text.ts";
import type { FullTournamentRequest, Range } from "../request.ts";
import type { Edit } from "./result.ts";

type Value = Edit["to"];

/** One value that a tuning may change. */
interface Knob extends Pick<Edit, "kind" | "index" | "name" | "field" | "from"> {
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

function numbersIn(fields: Fields = {}): string[] {
  return Object.keys(fields).filter((key) => fields[key].type === "number" && !fields[key].choices);
}

function itemKnobs(game: Game, { config }: Design): Knob[] {
  const { item = {}, perSeat = {}, slots } = game.fields;
  const rowsOf = (group: string): Record<string, number>[] => fieldsOf(config)[group] as Record<string, number>[];
  const shared = game.items?.statStep?.(config);
  const knobsOf = (group: string, fields: Fields): ((index: number, name: string, stats: string[]) => Knob[]) => {
    const steps = new Map(numbersIn(fields).map((key) => [key, stepFor(rowsOf(group).map((row) => row[key] ?? 0))]));
    return (index, name, stats) =>
      stats.map((field) => {
        const place = { kind: group === "items" ? "item" : group, index, name, field, group };
        const step = fields[field].step ?? shared ?? steps.get(field) ?? 1;
        const from = rowsOf(group)[index][field];
        return { ...place, from, path: ["config", group, index, field], step, limit: fields[field].max };
      });
  };
  const ofItem = knobsOf("items", item);
  const given = fieldsOf(config).slots as Record<string, { stats: string[] }>;
  return [
    ...itemsOf(game, config).flatMap(({ name, slot = "" }, index) =>
      ofItem(
        index,
        name,
        numbersIn(item).filter((stat) => !slots?.stats || given[slot].stats.includes(stat)),
      ),
    ),
    ...Object.entries(perSeat).flatMap(([group, { fields }]) =>
      rowsOf(group).flatMap((_, seat) => knobsOf(group, fields)(seat, `Seat ${seat}`, numbersIn(fields).reverse())),
    ),
  ];
}

function playerKnobs({ fields }: Game, { players, config }: Design): Knob[] {
  return numbersIn(fields.player).flatMap((field) => {
    const { inherits = "", step: given } = fields.player[field];
    const own = players.map((player) => fieldsOf(player)[field] as number | null);
    const origins = own.map((value) => Number(value ?? fieldsOf(config)[inherits]));
    const step = given ?? stepFor(origins);
    return players.map(({ name }, index): Knob => {
      const place = { kind: "player", index, name, field, group: "players", path: ["players", index, field] } as const;
      return { ...place, from: own[index], origin: origins[index], step };
    });
  });
}

function optionKnobs({ fields }: Game, { config }: Design): Knob[] {
  return Object.entries(fields.options).map(([field, { step, choices = [] }]): Knob => {
    const from = optionOf(config, field, fields.options[field]);
    const place = { kind: "option", index: null, name: "Rules", field, group: field, path: ["config", field], from };
    if (typeof from === "number") return { ...place, step: step ?? stepFor([from]) };
    // An option that is off is tried at 0.
    const others = from === null ? [0] : typeof from === "boolean" ? [!from] : choices.filter((each) => each !== from);
    return { ...place, step: 1, choices: others };
  });
}

function dialOf(knob: Knob, range: Range | undefined, step: number): Dial {
  const { choices, from } = knob;
  if (choices) return { ...knob, least: 0, most: choices.length, valueAt: (setting) => choices[setting - 1] ?? from };
  const origin = knob.origin ?? Number(from);
  const { limit = Number.POSITIVE_INFINITY } = knob;
  const [low, high] = (range ?? [Math.min(0, origin), limit]).map((end) =>
    rounded(Math.max(-limit, Math.min(limit, end))),
  );
  const stepsTo = (end: number): number => {
    const steps = rounded((end - origin) / step, 1e6);
    return Math.sign(steps) * Math.ceil(Math.abs(steps)) + 0;
  };
  return {
    ...knob,
    least: stepsTo(low),
    most: stepsTo(high),
    valueAt: (setting) => (setting === 0 ? from : Math.min(high, Math.max(low, rounded(origin + setting * step)))),
  };
}

/** Finds the knobs of the item or player that a key names. */
function ownerFinder(game: Game, setup: Design, knobs: readonly Knob[]): (key: string, at: string) => Knob[] {
  const items = itemsOf(game, setup.config);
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
  const knobs = [...itemKnobs(game, request), ...playerKnobs(game, request), ...optionKnobs(game, request)];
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
