/** Which values a request lets a tuning change, and how far. */
import { pointerTo, refuse } from "../../document/input-error.ts";
import { unknownName } from "../../document/suggest.ts";
import type { Game, Setup } from "../../game.ts";
import { rounded } from "../../statistics/rounding.ts";
import type { FullTournamentRequest } from "../../tournament/request.ts";
import { listed, quoted } from "../../words.ts";
import type { Range } from "../request.ts";
import { stepFor } from "../step.ts";
import { type Target, targetOf } from "../targets.ts";
import type { Dial, Knob, Settings } from "./knob.ts";

/** The key of `tuning.ranges` that holds the options' ranges. */
const OPTIONS = "config";

function fieldsOf(holder: object): Record<string, unknown> {
  return holder as Record<string, unknown>;
}

/** A player's `null` stands for the option that all players share, as `speed` does for `playerSpeed`. */
function playerKnobs(game: Game, { players, config }: Setup): Knob[] {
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

function optionKnobs(game: Game, { config }: Setup): Knob[] {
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
function ownerFinder(game: Game, setup: Setup, knobs: readonly Knob[]): (key: string, at: string) => Knob[] {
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
    : refuse("/tuning/vary", `Expected what may change: any of ${listed(groups.map(quoted))}.`);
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
