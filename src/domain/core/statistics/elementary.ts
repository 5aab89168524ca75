/** `Math.log` and `Math.exp` differ between engines. These use `+ - * /` alone, which do not. */

/** The natural logarithm of a positive, finite number. */
export function ln(value: number): number {
  let halvings = 0;
  let rest = value;
  for (; rest > Math.SQRT2; rest /= 2) halvings++;
  for (; rest < Math.SQRT1_2 && rest > 0; rest *= 2) halvings--;

  const ratio = (rest - 1) / (rest + 1);
  let series = 0;
  for (let odd = 23; odd >= 1; odd -= 2) series = series * ratio * ratio + 1 / odd;
  return halvings * Math.LN2 + 2 * ratio * series;
}

export function exp(value: number): number {
  if (value < -700) return 0;
  if (value > 700) return Number.POSITIVE_INFINITY;
  const doublings = Math.round(value / Math.LN2);
  const rest = value - doublings * Math.LN2;

  let result = 1;
  for (let term = 13; term >= 1; term--) result = 1 + (result * rest) / term;
  for (let bits = Math.abs(doublings), factor = doublings < 0 ? 0.5 : 2; bits > 0; bits >>= 1, factor *= factor) {
    if (bits & 1) result *= factor;
  }
  return result;
}

/** The greatest common divisor of two whole numbers. */
export function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}
