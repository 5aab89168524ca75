import { MAX_TICKS } from "./pitch.ts";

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
