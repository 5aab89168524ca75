/** Eight decimals still resolve an interval over the largest tournament. */
const SCALE = 1e8;

export function rounded(value: number, scale = SCALE): number {
  // Adding 0 turns -0 into 0, so that a result equals itself after a trip through JSON.
  return Math.round(value * scale) / scale + 0;
}

export interface Interval {
  readonly estimate: number;
  readonly low: number;
  readonly high: number;
}

/** Rounds the ends outwards, so that rounding never narrows an interval. */
export function roundedInterval(estimate: number, low: number, high: number): Interval {
  return {
    estimate: rounded(estimate),
    low: Math.floor(low * SCALE) / SCALE + 0,
    high: Math.ceil(high * SCALE) / SCALE + 0,
  };
}
