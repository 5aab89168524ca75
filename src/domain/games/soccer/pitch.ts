/** The measures of the game. Stored replays depend on every one. */
import type { Seat } from "../../core/outcome.ts";

export const TICKS_A_SECOND = 60;

/** Half an hour. Its moves fit in a request even if they change on every tick. */
export const MAX_TICKS = 108_000;

/** The lines bound the ball's centre, so the walls stand one ball's radius outside them. */
export const HALF_LENGTH = 500;
export const HALF_WIDTH = 300;

export const BALL_RADIUS = 9;

/** Players leave room for the ball, and this much more, between each other and along the walls. */
export const CLEARANCE = 6;

export const KICK_OFF_DISTANCE = 150;

/** 0 stands. 1 to 8 run up, up and right, right, and so on clockwise. */
export type Direction = number;

export const STAND: Direction = 0;
export const DIRECTIONS: readonly Direction[] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const SLANT = Math.sqrt(0.5);

/** By direction: the parts of a step of length 1. */
export const STEP_X = Float64Array.of(0, 0, SLANT, 1, SLANT, 0, -SLANT, -1, -SLANT);
export const STEP_Y = Float64Array.of(0, -1, -SLANT, 0, SLANT, 1, SLANT, 0, -SLANT);

/** The directions as they lie on a compass, row by row. */
const COMPASS = Uint8Array.of(8, 1, 2, 7, 0, 3, 6, 5, 4);

/** `across` and `down` are each -1, 0 or 1. */
export function directionOf(across: number, down: number): Direction {
  return COMPASS[3 * down + across + 4];
}

/** The sign of x at the goal that a seat attacks. */
export function forwardOf(seat: Seat): number {
  return seat === 0 ? 1 : -1;
}

export function lastTick({ maxTicks = MAX_TICKS }: { readonly maxTicks?: number }): number {
  return maxTicks;
}

/** The most of each option. The physics is tested from `LEAST` up to these. */
export const SOCCER_LIMITS = {
  pointsToWin: 100,
  goalWidth: 500,
  ballSpeed: 1800,
  playerSpeed: 900,
  radius: 60,
  maxTicks: MAX_TICKS,
} as const;

export const LEAST = {
  pointsToWin: 1,
  maxTicks: 1,
  goalWidth: 40,
  ballSpeed: 120,
  playerSpeed: 60,
  radius: 10,
} as const;
