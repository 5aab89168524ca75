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
