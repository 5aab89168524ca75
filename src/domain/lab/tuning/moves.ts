/** The changes that a search can make to one parameter, and how it weighs them. */

import { distanceFrom } from "../verdict.ts";
import { type Goal, lossOf } from "./loss.ts";
import type { Limits } from "./order.ts";
import { clamped, type Parameter, type Settings, stepsOf } from "./parameters.ts";

/** A further edit counts as this many steps, so that few edits are preferred. */
const EDIT_STEPS = 3;
/** A move that brings a value nearer to its peers' counts for this much more, since it is likelier to mend the cause. */
const TOWARDS_PEERS = 1.5;
/** A slip of the fingers is mended by a value like its peers'. These multiples of their median are tried. */
const USUAL_VALUES = [1, 1.5, 2];
/** The fewest steps that a value's size counts as, so that a value of 0 has strides too. */
const MIN_SIZE = 4;

export interface SearchSpace {
  readonly parameters: readonly Parameter[];
  readonly limits: Limits;
  readonly maxEdits: number;
}

export interface Move {
  readonly parameter: number;
  readonly to: number;
}

/** A move, and what it did to each figure on the same rounds. */
export interface TriedMove extends Move {
  readonly change: readonly number[];
}

/** A candidate that the search has accepted, with its figures. */
export interface Position {
  readonly settings: Settings;
  readonly values: readonly number[];
  /** By figure. */
  readonly goals: readonly Goal[];
  readonly loss: number;
}

export function isItem({ parameters }: SearchSpace, parameter: number): boolean {
  return parameters[parameter].kind === "item";
}

/** The figure that is an item's own effect, or -1. */
export function ownFigure(space: SearchSpace, { goals }: Position, { parameter }: Move): number {
  return isItem(space, parameter) ? goals.findIndex(({ owner }) => owner === space.parameters[parameter].owner) : -1;
}

/** Moves that would pass a limit are cut short, and those that would be one edit too many are left out. */
export function afterMoves({ limits, maxEdits }: SearchSpace, settings: Settings, moves: readonly Move[]): Settings {
  const moved = [...settings];
  let edits = settings.filter(Boolean).length;
  for (const { parameter, to } of moves) {
    if (moved[parameter] === 0 && edits++ >= maxEdits) continue;
    moved[parameter] = clamped(limits(moved, parameter), to);
  }
  return moved;
}

function sizeOfEdit(parameter: Parameter, setting: number): number {
  return setting === 0 ? 0 : EDIT_STEPS + stepsOf(parameter, setting);
}

export function sizeOfEdits({ parameters }: SearchSpace, settings: Settings): number {
  return settings.reduce((size, setting, at) => size + sizeOfEdit(parameters[at], setting), 0);
}

/** An item neither outgrows the best of its list nor loses a stat, until a pass has failed without that. */
function reachOf(space: SearchSpace, settings: Settings, parameter: number, failures: number): ReturnType<Limits> {
  const { least, most } = space.limits(settings, parameter);
  if (!isItem(space, parameter)) return { least, most };
  const { origin, step, scale } = space.parameters[parameter];
  const now = settings[parameter];
  const ceiling = Math.max(now, Math.floor((scale * (1 + failures) - origin) / step));
  const floor = origin > 0 && failures === 0 ? Math.min(now, 1 - Math.ceil(origin / step)) : least;
  return { least: Math.max(least, floor), most: Math.min(most, ceiling) };
}

/**
 * A list of moves for each direction, with strides that double from one step. The likeliest come first, since not all
 * may be affordable. `failures` counts the passes in a row that found nothing, and each one widens the choice.
 */
export function movesOf(space: SearchSpace, settings: Settings, parameter: number, failures: number): Move[][] {
  const { origin, step, scale, typical, isChoice, most } = space.parameters[parameter];
  const now = settings[parameter];
  if (isChoice) return Array.from({ length: most + 1 }, (_, to) => (to === now ? [] : [{ parameter, to }]));
  const size = Math.max(MIN_SIZE, Math.abs(origin / step + now), scale / step);
  // Every other pass tries the strides between, in case those stepped over a narrow window.
  const strides = [1];
  for (let stride = 2 + (failures % 2); stride <= size * (2 << failures); stride *= 2) strides.push(stride);
  const likeliest = now === 0 ? (size * (1 + failures)) / MIN_SIZE : 1;
  const remoteness = (stride: number): number => Math.max(stride / likeliest, likeliest / stride);
  strides.sort((a, b) => remoteness(a) - remoteness(b));
  const usual = now === 0 ? USUAL_VALUES.map((times) => Math.round((times * typical - origin) / step)) : [];
  const reach = reachOf(space, settings, parameter, failures);
  return [1, -1].map((direction) => {
    const ends = [
      ...usual.filter((to) => direction * to > likeliest),
      ...strides.map((stride) => now + direction * stride),
    ];
    return [...new Set(ends.map((to) => clamped(reach, to)))]
      .filter((to) => to !== now)
      .map((to) => ({ parameter, to }));
  });
}

/** Each edit taken back whole, by half and by an eighth. */
export function retreatsOf({ parameters }: SearchSpace, settings: Settings): Move[] {
  return settings.flatMap((now, parameter) => {
    const home = clamped(parameters[parameter], 0);
    if (now === home) return [];
    const eighth = Math.ceil(Math.abs(now - home) / 8) * Math.sign(now - home);
    const ends = parameters[parameter].isChoice ? [home] : [home, Math.trunc((now + home) / 2), now - eighth];
    return [...new Set(ends)].map((to) => ({ parameter, to }));
  });
}

/** What a move gains for its size. The root favours one long move that does the job over several short ones. */
function meritOf(space: SearchSpace, from: Position, move: TriedMove): number {
  const { values, goals, loss } = from;
  const own = ownFigure(space, from, move);
  const distance = (change: number): number => distanceFrom(values[own] + change, goals[own].range);
  // An item that misses its band is never moved further from it, whatever that does for the others.
  if (own >= 0 && distance(move.change[own]) > distance(0)) return 0;
  const parameter = space.parameters[move.parameter];
  const now = from.settings[move.parameter];
  const oddness = (setting: number): number =>
    Math.abs(parameter.origin + setting * parameter.step - parameter.typical);
  const gain = (loss - lossOf(goals, values, move.change)) * (oddness(move.to) < oddness(now) ? TOWARDS_PEERS : 1);
  return gain / Math.sqrt(Math.max(1, sizeOfEdit(parameter, move.to) - sizeOfEdit(parameter, now)));
}

/** The moves that help, the best first. */
export function byMerit(space: SearchSpace, from: Position, moves: readonly TriedMove[]): TriedMove[] {
  return moves
    .map((move) => ({ move, merit: meritOf(space, from, move) }))
    .filter(({ merit }) => merit > 0)
    .sort((a, b) => b.merit - a.merit)
    .map(({ move }) => move);
}

/** Takes the move with most merit, adds its change to the figures, and goes on among the other owners' moves. */
export function matchingPursuit(space: SearchSpace, from: Position, moves: readonly TriedMove[]): TriedMove[] {
  const [best] = from.loss > 0 ? byMerit(space, from, moves) : [];
  if (!best) return [];
  const values = from.values.map((value, at) => value + best.change[at]);
  const { owner } = space.parameters[best.parameter];
  const others = moves.filter(({ parameter }) => space.parameters[parameter].owner !== owner);
  return [best, ...matchingPursuit(space, { ...from, values, loss: lossOf(from.goals, values) }, others)];
}
