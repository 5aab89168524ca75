/** Items compared by their stats: which is at least as good as another in all of them. */

import { diceOf } from "../core/dice.ts";
import type { Field } from "../core/fields.ts";
import type { Game } from "../core/game.ts";
import type { ItemBase } from "../core/items.ts";
import { isObject } from "../core/schema.ts";
import type { Interval } from "../core/statistics/rounding.ts";
import type { Effect } from "./result.ts";
import { SLIGHT } from "./verdict.ts";

/** A stat counts as harmful only where it explains this much of the spread of the items' worth, and downwards. */
const MIN_HARM = 0.15;
const REGRESSION_PASSES = 30;

/** An item's own field, or else its tag. */
export function traitOf(item: ItemBase, name: string): unknown {
  const { tags } = item as { tags?: unknown };
  const holder = [item, tags].find((each) => isObject(each) && Object.hasOwn(each, name));
  return (holder as Record<string, unknown> | undefined)?.[name];
}

/**
 * Worth is judged by margin, which keeps growing where the score levels off. A game may have no margins, though, or
 * give the win to the lower score.
 */
export function measureOf(effects: readonly Effect[]): "margin" | "score" {
  const agreement = effects.reduce((sum, { margin, score }) => sum + margin.estimate * score.estimate, 0);
  return agreement >= 0 && effects.some(({ margin }) => margin.estimate !== 0) ? "margin" : "score";
}

/** Dice count as their mean. An absent stat changes nothing, which for one that replaces the wearer's is no number. */
function amountOf(value: unknown, { type, stack }: Field & { readonly stack?: string }): number {
  if (typeof value === "number") return value;
  if (value === undefined && type === "number" && stack !== "replace") return stack === "multiply" ? 1 : 0;
  if (type !== "dice" || typeof value !== "string") return Number.NaN;
  const { count, sides, bonus } = diceOf(value);
  return (count * (sides + 1)) / 2 + bonus;
}

const dot = (a: readonly number[], b: readonly number[]): number => a.reduce((sum, each, at) => sum + each * b[at], 0);

/** By stat: 1 where more is better, as it usually is, or −1. It is least squares within slots, by Gauss–Seidel. */
function directionsOf(columns: readonly number[][], worths: readonly number[], slots: readonly string[]): number[] {
  function standardised(values: readonly number[]): number[] {
    const sums = new Map<string, [sum: number, count: number]>();
    values.forEach((value, at) => {
      const [sum, count] = sums.get(slots[at]) ?? [0, 0];
      if (!Number.isNaN(value)) sums.set(slots[at], [sum + value, count + 1]);
    });
    const centred = values.map((value, at) => {
      const [sum, count] = sums.get(slots[at]) ?? [0, 0];
      return value - sum / count || 0;
    });
    const length = Math.sqrt(dot(centred, centred)) || 1;
    return centred.map((value) => value / length);
  }
  const stats = columns.map(standardised);
  const residuals = standardised(worths);
  const slopes = stats.map(() => 0);
  for (let pass = 0; pass < REGRESSION_PASSES; pass++) {
    stats.forEach((values, stat) => {
      const change = dot(values, residuals);
      slopes[stat] += change;
      for (let at = 0; at < values.length; at++) residuals[at] -= change * values[at];
    });
  }
  return slopes.map((slope) => (slope < -MIN_HARM ? -1 : 1));
}

/** Takes two places in the list of effects. */
export type Outclasses = (one: number, other: number) => boolean;

/**
 * One item outclasses another of its slot if it is better in some stat and worse in none (Pareto dominance). What is
 * no number must be the same in both. `ignored` are the stats that only describe an item, such as its price.
 */
export function outclassing(
  game: Game,
  items: readonly ItemBase[],
  effects: readonly Effect[],
  ignored: readonly (string | undefined)[],
): Outclasses {
  const fields = Object.entries(game.fields.item ?? {}).filter(
    ([name]) => name !== "adjective" && !ignored.includes(name),
  );
  const values = fields.map(([name]) => effects.map(({ item }) => traitOf(items[item], name)));
  const amounts = fields.map(([, field], stat) => values[stat].map((value) => amountOf(value, field)));
  const measure = measureOf(effects);
  const worths = effects.map((effect) => effect[measure].estimate);
  const slots = effects.map(({ slot }) => slot);
  const directions = directionsOf(amounts, worths, slots);
  return (one, other) => {
    if (slots[one] !== slots[other]) return false;
    let isBetter = false;
    for (let stat = 0; stat < fields.length; stat++) {
      if (values[stat][one] === values[stat][other]) continue;
      const lead = directions[stat] * (amounts[stat][one] - amounts[stat][other]);
      if (!(lead >= 0)) return false;
      isBetter ||= lead > 0;
    }
    return isBetter;
  };
}

/** An item that measures clearly worse than one that it outclasses. */
export interface Inversion {
  readonly better: Effect;
  readonly lesser: Effect;
}

const gapBetween = (lower: Interval, higher: Interval): number => higher.low - lower.high;

/** One for each such item, the widest gap first. */
export function inversionsOf(effects: readonly Effect[], outclasses: Outclasses): Inversion[] {
  const byScore = effects.map((_, at) => at).sort((a, b) => effects[b].score.low - effects[a].score.low);
  return effects
    .flatMap((better, at) => {
      const other = byScore.find(
        (each) => gapBetween(better.score, effects[each].score) > SLIGHT && outclasses(at, each),
      );
      return other === undefined ? [] : { better, lesser: effects[other] };
    })
    .sort((a, b) => gapBetween(b.better.score, b.lesser.score) - gapBetween(a.better.score, a.lesser.score));
}
