/** Dice such as "2d6+1", or a range such as "3-8". */
export const DICE = /^\s*(?:(\d*)\s*d\s*(\d+)\s*(?:([+-])\s*(\d+))?|(-?\d+)\s*-\s*(-?\d+))\s*$/i;

export interface Dice {
  readonly count: number;
  readonly sides: number;
  readonly bonus: number;
}

/** Takes a number, which is no dice at all, or text that matches `DICE`. A range is one die. */
export function diceOf(value: number | string): Dice {
  const match = typeof value === "string" && DICE.exec(value);
  if (!match) return { count: 0, sides: 1, bonus: Number(value) };
  const [, count, sides, sign = "+", bonus = "0", least, most] = match;
  return sides === undefined
    ? { count: 1, sides: Number(most) - Number(least) + 1, bonus: Number(least) - 1 }
    : { count: Number(count || 1), sides: Number(sides), bonus: Number(sign + bonus) };
}

/** Whether a value is a number, a range or dice. */
export function isAmount(value: unknown): value is number | string {
  return typeof value === "number" || (typeof value === "string" && DICE.test(value));
}

/** The mean of a number, a range or dice. */
export function meanRoll(value: number | string): number {
  const { count, sides, bonus } = diceOf(value);
  return (count * (sides + 1)) / 2 + bonus;
}
