import { exp } from "./elementary.ts";
import { Z_95 } from "./score-interval.ts";

const ERROR_RATE = 0.05;
const SETTLED = 1e-10;

function density(z: number): number {
  return exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
}

/** The chance that a standard normal exceeds `z`, by Laplace's continued fraction. For `z` of about 2 and more. */
function tail(z: number): number {
  let denominator = z;
  for (let term = 100; term >= 1; term--) denominator = z + term / denominator;
  return density(z) / denominator;
}

/** The quantile at which `tests` two-sided intervals all hold together 95 times in 100, by Bonferroni's bound. */
export function correctedQuantile(tests: number): number {
  let z = Z_95;
  if (tests <= 1) return z;
  // The tail is convex, so Newton's steps approach from below and never overshoot.
  for (let step = 1; step > SETTLED; z += step) step = (tail(z) - ERROR_RATE / 2 / tests) / density(z);
  return z;
}
