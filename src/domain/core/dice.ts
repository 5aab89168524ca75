/** Dice as players of tabletop games write them. */

import { cached } from "./cache.ts";

/** Some like dice: "2d6", "d%", "3d6!" that explode, and "4d6kh3" or "4d6dl1" of which only some count. */
export const TERM = String.raw`(?:(\d+)\s*)?d\s*(\d+|%)(?:(!)|(k[hl]?|d[hl])(\d*))?`;

const RANGE = /^\s*(-?\d+)\s*-\s*(-?\d+)\s*$/;

/** A sum of dice and whole numbers, such as "2d6+1", "9+2d6" or "1d8+1d6", or a range such as "3-8". */
export const DICE = new RegExp(
  String.raw`^\s*(?:-?\d+\s*[+-]\s*)?${TERM}(?:\s*[+-]\s*(?:${TERM}|\d+))*\s*$|${RANGE.source}`,
  "i",
);

const PARTS = new RegExp(String.raw`([+-]?)\s*(?:${TERM}|(\d+))`, "gi");

/** One die explodes at most this often. Even a coin gets that far only once in four billion rolls. */
export const MAX_EXPLOSIONS = 32;

export interface Term {
  readonly sign: 1 | -1;
  readonly count: number;
  readonly sides: number;
  /** How many of the dice count: the highest, unless it `keepsLowest`. */
  readonly kept: number;
  readonly keepsLowest: boolean;
  /** A die that shows its highest face is rolled again, and adds that too. */
  readonly explodes: boolean;
}

export interface Dice {
  readonly terms: readonly Term[];
  readonly bonus: number;
}

export function plainDice(count: number, sides: number, bonus = 0): Dice {
  return { terms: [{ sign: 1, count, sides, kept: count, keepsLowest: false, explodes: false }], bonus };
}

/** Whether it is rolled by adding up its dice, once each. */
export function isPlain({ count, kept, explodes }: Term): boolean {
  return kept === count && !explodes;
}

/** The one term of dice such as "2d6+1", whose count and sides can be changed in its text. */
export function loneTerm(text: string): Term | undefined {
  const [term, ...others] = diceOf(text).terms;
  return /d\s*\d/i.test(text) && others.length === 0 && term?.sign === 1 && isPlain(term) ? term : undefined;
}

function termOf([, sign, given, faces, explodes, rule = "", some]: RegExpMatchArray): Term {
  const [count, named] = [Number(given ?? 1), Number(some || 1)];
  return {
    sign: sign === "-" ? -1 : 1,
    count,
    sides: faces === "%" ? 100 : Number(faces),
    kept: rule === "" ? count : rule[0] === "k" ? Math.min(count, named) : count - named,
    keepsLowest: rule === "kl" || rule === "dh",
    explodes: explodes !== undefined,
  };
}

/** Fights read the same few texts again and again. */
const known = new Map<string, Dice>();
const MAX_KNOWN = 4096;

function read(text: string): Dice {
  const [, least, most] = RANGE.exec(text)?.map(Number) ?? [];
  if (least !== undefined) return plainDice(1, most - least + 1, least - 1);
  if (!DICE.test(text)) return { terms: [], bonus: Number(text) };
  const parts = [...text.toLowerCase().matchAll(PARTS)];
  return {
    terms: parts.filter((part) => part.at(-1) === undefined).map(termOf),
    bonus: parts.reduce((sum, part) => sum + Number(part[1] + (part.at(-1) ?? 0)), 0),
  };
}

/** Takes a number, which is no dice at all, or text that matches `DICE`. A range is one die. */
export function diceOf(value: number | string): Dice {
  if (typeof value === "number") return { terms: [], bonus: value };
  const dice = known.get(value) ?? read(value);
  if (known.size === MAX_KNOWN) known.clear();
  known.set(value, dice);
  return dice;
}

/** Whether a value is a number, a range or dice. */
export function isAmount(value: unknown): value is number | string {
  return typeof value === "number" || (typeof value === "string" && DICE.test(value));
}

/** Dice that are kept or explode are rolled one by one, so there may be only so many, with so many sides. */
export const POOL_LIMITS = { count: 20, sides: 1000 } as const;

/** The sum of the highest dice has one point for each face and each kept die that reaches it. */
function meanOfHighest({ count, sides, kept }: Term): number {
  let mean = 0;
  for (let face = 0; face < sides; face++) {
    const reaches = 1 - face / sides;
    let chances = [1];
    for (let die = 0; die < count; die++) {
      const before = chances;
      chances = [...before, 0].map((chance, some) => chance * (1 - reaches) + (before[some - 1] ?? 0) * reaches);
    }
    mean += chances.reduce((sum, chance, some) => sum + chance * Math.min(some, kept), 0);
  }
  return mean;
}

function meanOf(term: Term): number {
  const { count, sides, kept, keepsLowest, explodes } = term;
  if (explodes) return (count * (sides + 1) * sides) / (2 * Math.max(1, sides - 1));
  if (kept === count || count > POOL_LIMITS.count || sides > POOL_LIMITS.sides) return (kept * (sides + 1)) / 2;
  return keepsLowest ? kept * (sides + 1) - meanOfHighest(term) : meanOfHighest(term);
}

const meanOfDice = cached(({ terms, bonus }: Dice) =>
  terms.reduce((sum, term) => sum + term.sign * meanOf(term), bonus),
);

/** The mean of a number, a range or dice. */
export function meanRoll(value: number | string): number {
  return typeof value === "number" ? value : meanOfDice(diceOf(value));
}

/** Dice that are taken away count at their highest, without explosions. */
export function lowestRoll(value: number | string): number {
  const { terms, bonus } = diceOf(value);
  return terms.reduce((sum, { sign, kept, sides }) => sum + (sign > 0 ? kept : -kept * sides), bonus);
}

/** The dice of a stat block's "7 (2d6)", where the number is their mean, rounded either way. */
export function diceBehindMean(text: string): string | undefined {
  const [, mean, dice = ""] = /^(\d+) *\(([^()]{1,100})\)$/.exec(text) ?? [];
  return /d/i.test(dice) && DICE.test(dice) && Math.abs(meanRoll(dice) - Number(mean)) < 1 ? dice : undefined;
}

/** Dice are stepped by the number that is added to them. */
export function shiftedDice(dice: string, by: number): string {
  const [, least, most] = RANGE.exec(dice)?.map(Number) ?? [];
  if (least !== undefined) return `${least + by}-${most + by}`;
  const terms = dice.toLowerCase().replace(PARTS, (part, ...groups) => (groups[6] === undefined ? part : ""));
  const [rolled, added] = [terms.replace(/\s/g, "").replace(/^\+/, ""), diceOf(dice).bonus + by];
  return rolled.startsWith("-") ? `${added}${rolled}` : `${rolled}${added > 0 ? "+" : ""}${added || ""}`;
}
